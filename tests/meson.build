cmocka = dependency('cmocka')

foreach name : ['chess', 'epd_writer', 'llm_decoder', 'llm_extract', 'match_stats', 'mine', 'paired',
    'pgn', 'rating_curves', 'referee', 'share', 'theme_rules', 'uci_info']
  test(name, executable('test_' + name, f'unit/test_@name@.c', dependencies: [core, cmocka]),
    workdir: meson.project_source_root(), timeout: 120)
endforeach

executable('mock_engine', 'support/mock_engine.c', dependencies: core)
executable('dump_suite', 'support/dump_suite.c', dependencies: core)
executable('bare_loop', 'bench/bare_loop.c', dependencies: core)
executable('equal_players', 'bench/equal_players.c', dependencies: core)

if get_option('fuzz')
  foreach name : ['analysis', 'engine', 'epd', 'llm', 'notation', 'pgn', 'puzzles', 'run']
    executable('fuzz_' + name, f'fuzz/fuzz_@name@.c', dependencies: core,
      link_args: '-fsanitize=fuzzer')
  endforeach
endif
