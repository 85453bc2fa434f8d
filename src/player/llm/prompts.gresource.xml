<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>src/player/llm/prompts/agent.txt</file>
    <file>src/player/llm/prompts/agent_game.txt</file>
    <file>src/player/llm/prompts/agent_moves.txt</file>
    <file>src/player/llm/prompts/completion.txt</file>
    <file>src/player/llm/prompts/completion_both.txt</file>
    <file>src/player/llm/prompts/continue.txt</file>
    <file>src/player/llm/prompts/first.txt</file>
    <file>src/player/llm/prompts/force.txt</file>
    <file>src/player/llm/prompts/game.txt</file>
    <file>src/player/llm/prompts/moves.txt</file>
    <file>src/player/llm/prompts/position.txt</file>
    <file>src/player/llm/prompts/resume.txt</file>
    <file>src/player/llm/prompts/retry.txt</file>
    <file>src/player/llm/prompts/summarise.txt</file>
  </gresource>
</gresources>
