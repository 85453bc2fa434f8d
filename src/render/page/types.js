// The JSON that the views draw, as far as they use it. For the type checker: no page includes this.

/**
 * @typedef {{name: string}} Player
 * @typedef {{name: string, digest: string, positions: number}} Suite
 * @typedef {{id: string, title: string}} Theme
 * @typedef {{elo: ?number, low: ?number, high: ?number, extrapolated: boolean}} Estimate
 * @typedef {Estimate & {classic: ?number, ccrl?: ?Estimate}} Rating
 * @typedef {{name: string, elo: number}} Landmark
 * @typedef {{below: ?Landmark, above: ?Landmark}} Landmarks
 * @typedef {{mean: number, low: number, high: number}} Mean
 * @typedef {{positions: number, points: number, max_points: number, best: number, percent: number,
 *     percent_low: number, percent_high: number, rating: Rating, loss: ?Mean, blunders: ?Mean,
 *     illegal_first_tries: ?Mean}} Figures
 * @typedef {Theme & Figures & {expected_percent: ?number, verdict: ?string}} Group
 * @typedef {{first_try_legal_percent: number, attempts: number,
 *     illegal_tries: number, illegal_percent: number, cut_off: number, filtered: number,
 *     cost_per_1000: ?number,
 *     forced_answers: number, input_tokens: number, output_tokens: number, cost: ?number}} Effort
 * @typedef {?{median: number, mean: number}} Typical
 * @typedef {{time_ms: Typical, depth: Typical, nodes: Typical,
 *     curve: {time_ms: number, solved: number}[]}} Tactics
 * @typedef {{positions: number, found: number, best: number, false_claims: number}} Mates
 * @typedef {{count: number, answers: number, pass_at_k: ?number, majority_percent: number}} Epochs
 * @typedef {{rating: ?number, low: ?number, high: ?number}} PuzzleRating
 * @typedef {Figures & {player: Player, conditions: string, suite: Suite, complete: boolean,
 *     jobs: number, outcomes: Record<string, number>, llm: ?Effort, notes: string[],
 *     after_retries: ?{percent: number}, below_random: boolean, landmarks: ?Landmarks,
 *     build: ?string, tactics: ?Tactics, mates: ?Mates, epochs: Epochs, puzzle_rating: ?PuzzleRating,
 *     time: {median_ms: number}, themes: Group[], tags: Group[], rating_bands: Group[]}} Run
 *
 * @typedef {{move: string, san: string}} Move
 * @typedef {{id: string, theme: string, fen: string, max_points: number, unlisted_points: number,
 *     table: (Move & {points: number})[], solution?: Move[], rating?: number,
 *     mate?: number}} Question
 * @typedef {{outcome: string, move: ?string, san: ?string, points: number, best: boolean,
 *     time_ms: number, depth?: number, nodes?: number, detail?: string, played?: string,
 *     score?: number, mate_in?: number, pv?: ?string, mate?: string, loss?: number,
 *     blunder?: ?string,
 *     solved_at?: {time_ms: number, depth: number, nodes: number},
 *     transcript?: {role: string, text: string}[]}} Reply
 * @typedef {Question & {reply: Reply}} Answer
 * @typedef {Answer & {refutation: ?Move}} Blunder
 * @typedef {{id: string, title: string, count: number}} BlunderKind
 * @typedef {Run & {answers: Answer[], concepts: Concept[], weights: Weight[],
 *     blunder_kinds: ?BlunderKind[], worst_blunders: ?Blunder[],
 *     defects: {finding: string}[]}} RatingReport
 * @typedef {{analyst: {name: string, conditions: string}, games: number, players: RatingReport[]}} Review
 *
 * @typedef {{positions: number, diff_percent: number, low: number, high: number,
 *     verdict: string}} Difference
 * @typedef {Question & {diff_points: number, first: Reply, second: Reply}} Change
 * @typedef {{id: string, effect: number, low: number, high: number, verdict: string,
 *     chose_less: number, chose_more: number, diff_percent: number, finding: ?string,
 *     examples: Change[]}} Concept
 * @typedef {{id: string, cp: number, low: number, high: number, analyst_cp: number,
 *     first_cp: ?number, verdict: string}} Weight
 * @typedef {Pick<Run, "player" | "build" | "conditions" | "percent" | "loss" | "outcomes">} Side
 * @typedef {Difference & {suite: Suite, first: Side, second: Side, detectable_percent: number,
 *     elo: ?{diff: number}, games: number, headline: string[], weights: Weight[], search: ?{kind: ?string},
 *     stopped_early: boolean, complete: boolean, warnings: string[], identical: boolean,
 *     regression_count: number, improvement_count: number, concepts: Concept[],
 *     themes: (Theme & Difference)[], regressions: Change[], improvements: Change[]}} Comparison
 *
 * @typedef {{min: ?number, median: ?number, max: ?number}} Length
 * @typedef {Length & {histogram: {moves: number, games: number}[]}} Lengths
 * @typedef {{games: number, wins: number, draws: number, losses: number, percent: ?number}} Results
 * @typedef {Results & {name: string, illegal_moves: number, illegal_percent: ?number,
 *     cut_off: number, filtered: number, length: Length}} Standing
 * @typedef {Results & {first: Standing, second: Standing, elo: ?number, low: ?number,
 *     high: ?number, nelo: ?number, los: ?number}} Pairing
 * @typedef {{name: string, elo: ?number, low: ?number, high: ?number, given: boolean,
 *     games: number, percent: ?number}} RankedPlayer
 * @typedef {{games: number, planned: ?number, pairings: Pairing[], length: Lengths,
 *     players: (Standing & {clock: ?string, white: Results, black: Results, cost: ?number})[],
 *     endings: Record<string, number>, conditions: ?string, notes: string[], landmarks: ?Landmarks,
 *     scale: string, rating: ?(RankedPlayer & {scale: string}), ranking: RankedPlayer[],
 *     sprt: ?{elo0: number, elo1: number, llr: number, lower: number, upper: number, verdict: string,
 *         model: string, path: {games: number, llr: number}[]},
 *     fault_count: number, faults: {game: number, player: string, message: string}[]}} Match
 *
 * @typedef {{role: string, text: string, refused?: boolean}} Said
 * @typedef {{number: number, white: string, black: string, result: string, ending: string,
 *     length: number, illegal_moves: number, fen: string, opening_plies: number, plies: string,
 *     said: Record<number, Said[] | undefined>}} ViewedGame
 * @typedef {Match & {viewed: ViewedGame[]}} MatchPage
 *
 * @typedef {{elo: ?number, low: ?number, high: ?number, games: number}} LadderRating
 * @typedef {{version: ?string, effort: ?string, prompt: ?string, conditions: string, date: string,
 *     seed: string, commands: string[]}} Setup
 * @typedef {Run & {rank: number, on_frontier: boolean, ladder: ?LadderRating, setup: Setup}} Entry
 * @typedef {{suite: Suite, themes: Theme[], shown_themes: number[], landmarks: Landmark[],
 *     rescoring: ?string, notes: string[], entries: Entry[]}} Board
 * @typedef {{boards: Board[]}} Leaderboard
 *
 * @typedef {Difference & {concepts: Pick<Concept, "id" | "effect" | "low" | "high" | "verdict">[]}} Contrast
 * @typedef {Run & {number: number, to_previous: ?Contrast, to_first: ?Contrast}} Build
 * @typedef {{suite: Suite, builds: Build[], steps: {finding: string}[], drift: ?{finding: string},
 *     detectable_percent: number, notes: string[]}} BuildHistory
 *
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {{kind: string, title: string, subtitle: string, parts: Child[]}} View
 */
