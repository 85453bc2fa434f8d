tested = [core, posix]
cmocka = dependency('cmocka')

unit_tests = {
  'chess': ['chess', 'concepts', 'clock', 'pgn'],
  'stats': ['match_stats', 'paired', 'preference', 'puzzle_fit', 'rating_curves', 'share'],
  'suite': ['built_in_reader', 'epd_writer', 'one_token', 'theme_rules'],
  'player': ['rungs', 'uci_info'],
  'player/llm': ['llm_decoder', 'llm_extract'],
  'job': ['job'],
  'match': ['climb', 'referee'],
  'author': ['mine'],
}
foreach folder, names : unit_tests
  foreach name : names
    test(name, executable('test_' + name, f'@folder@/test_@name@.c', dependencies: [tested, cmocka]),
      workdir: meson.project_source_root(), timeout: 120)
  endforeach
endforeach

executable('mock_engine', 'support/mock_engine.c', dependencies: tested)
executable('dump_suite', 'support/dump_suite.c', dependencies: tested)
if host_machine.system() != 'windows'
  executable('bare_loop', 'bench/bare_loop.c', dependencies: tested)
endif
executable('equal_players', 'bench/equal_players.c', dependencies: tested)

if get_option('fuzz')
  foreach name : ['analysis', 'engine', 'epd', 'llm', 'notation', 'pgn', 'puzzles', 'run']
    executable('fuzz_' + name, f'fuzz/fuzz_@name@.c', dependencies: tested,
      link_args: '-fsanitize=fuzzer')
  endforeach
endif
