core_sources += files(
  'channel.c', 'declaration.c', 'engine.c', 'engine_prepare.c', 'engine_probe.c', 'human.c',
  'human_board.c', 'human_entry.c', 'options.c', 'player.c', 'random.c', 'uci.c', 'uci_info.c',
  'uci_setup.c', 'xboard.c', 'xboard_setup.c', 'llm/agent.c', 'llm/assembly.c', 'llm/decoder.c',
  'llm/dialogue.c', 'llm/direct.c', 'llm/endpoint.c', 'llm/exchange.c', 'llm/extract.c',
  'llm/fault.c', 'llm/llm.c', 'llm/model.c', 'llm/pattern.c', 'llm/plain.c', 'llm/prompt.c',
  'llm/provider.c', 'llm/wire.c', 'llm/wire_chat.c', 'llm/wire_completions.c',
  'llm/wire_messages.c', 'llm/wire_responses.c',
)
resources += {'prompts': 'player/llm/prompts.gresource.xml'}
