core_sources += files(
  'audit.c', 'catalogue.c', 'collector.c', 'epd_operations.c', 'epd_reader.c', 'epd_solution.c',
  'epd_writer.c', 'findings.c', 'index.c', 'item_json.c', 'load.c', 'move_traits.c', 'points.c',
  'puzzle_reader.c', 'sample.c', 'suite.c', 'theme_names.c', 'theme_rules.c',
)
resources += {'catalogue': 'suite/catalogue.gresource.xml'}
