core_sources += files(
  'answer.c', 'board.c', 'diagram.c', 'exchange.c', 'fen.c', 'game.c', 'moves.c', 'notation.c',
  'pgn.c', 'pgn_lexer.c', 'pgn_write.c', 'played.c', 'position.c',
)
