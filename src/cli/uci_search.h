// One `go` of the uci command. It runs on its own thread, so that commands are still read, and
// ends with one `bestmove`, unless the player fails: that ends the program as a signal does.
#pragma once

#include "chess/moves.h"
#include "player/player.h"

typedef struct {
    Request request;  // its game is copied; NULL when the GUI's position was unusable
    MoveList allowed; // from `searchmoves`; empty for any move
    bool held;        // `infinite` or `ponder`: the move waits for uci_search_release or _stop
} UciOrder;

typedef struct UciSearch UciSearch;

// `player` is the search's until uci_search_finish.
UciSearch *uci_search_start(Player *player, const UciOrder *order);
// These three take NULL.
void uci_search_release(UciSearch *search);
void uci_search_stop(UciSearch *search);
// Waits for the move, stopping a search that is still held, and frees it.
bool uci_search_finish(UciSearch *search, GError **error);

// Sends one line to the GUI, from any thread.
void uci_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
