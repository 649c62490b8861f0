// The types of the JSON that the page exchanges with the session, which is the Rust code in the folder
// above. This file is only for the type checker, and is not served.
//
// A field named `art`, or ending in `Art`, holds SVG markup that puz has drawn. A card is named by its suit
// and rank ("HK"), a tile by a letter from "a" to "f", and an orientation (`way`) by "N", "E", "S" or "W".

// Games

/**
 * A position on the Dinosaurs board, in cells from its top left corner.
 * @typedef {{ x: number, y: number }} PointView
 */

/**
 * A tile and the way that it faces.
 * @typedef {{ tile: string, way: string }} OrientedTile
 */

/**
 * An oriented tile with the position of its top left corner.
 * @typedef {PointView & OrientedTile} PlacementView
 */

/**
 * The fields that both games have.
 * @typedef {object} GameStatus
 * @property {string} title
 * @property {string} task What to do now, or how the game ended.
 * @property {boolean} isOver
 * @property {boolean} isWon
 */

/**
 * A pile in the Accordion row.
 * @typedef {object} Pile
 * @property {string} label The letter that statements use for the pile.
 * @property {string} card The top card.
 * @property {number} cards The number of cards.
 * @property {{ onto: number, statement: string }[]} moves The legal moves. `onto` is the target's index.
 */

/**
 * The fields that only Accordion has.
 * @typedef {object} AccordionFields
 * @property {"accordion"} name
 * @property {Pile[]} piles
 * @property {number} stock The number of cards that have not been turned yet.
 * @property {string} goal The aim of the game, in words.
 * @property {string | null} needed The card that must end on top, if it is on show.
 * @property {number} size The number of cards in the deal.
 * @property {number | null} landed The index of the pile that the last move landed on.
 */

/**
 * The fields that only Dinosaurs has.
 * @typedef {object} DinosaursFields
 * @property {"dinosaurs"} name
 * @property {number | null} number The objective's number in its book.
 * @property {string | null} level
 * @property {string[]} goal The connections that must be bridged. A free board has none.
 * @property {string} floorArt The board without its tiles.
 * @property {string | null} goalArt The picture to make.
 * @property {(PlacementView & { isFixed: boolean, art: string })[]} tiles The tiles on the board.
 */

/** @typedef {GameStatus & AccordionFields} AccordionView A game of Accordion. */
/** @typedef {GameStatus & DinosaursFields} DinosaursView A game of Dinosaurs. */
/** @typedef {AccordionView | DinosaursView} GameView Either game, told apart by `name`. */

// Requests and replies

/**
 * The result of a request, as a transport returns it.
 * @typedef {object} TransportResponse
 * @property {"done" | "refused" | "gone"} outcome "gone" means that the session could not be reached.
 * @property {string} text JSON if the request was done, and otherwise a message for the player.
 */

/**
 * One submission, and what puz printed for it.
 * @typedef {object} TranscriptEntry
 * @property {number} number The revision that the submission led to.
 * @property {string} typed The submitted statements.
 * @property {{ tone: string, text: string }[]} lines A tone is "output", "picture", "note" or "error".
 * @property {number} omitted The number of lines that were left out.
 */

/**
 * The state of the session, which all tabs share.
 * @typedef {object} SessionView
 * @property {number} revision A count of the changes, by which a tab can tell that it is behind.
 * @property {GameView | null} game The current game.
 * @property {Advice | null} ending The message that names the losing move of a deal with no move left.
 * @property {DesignerView | null} workshop The designer, sent only to a tab that is designing.
 * @property {string[]} begun The names of the games that have been started.
 * @property {string} rules The rules of the next deal, as the `rules` statement takes them.
 * @property {number | null} cards The size of the latest deal.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} canRecord Whether `record` can still write out everything that has run.
 * @property {boolean} isInTest Whether a test is open, so that nothing is remembered.
 * @property {boolean} isKept Whether the player's progress is being saved.
 * @property {TranscriptEntry[]} entries The entries that are newer than the tab's revision.
 * @property {string | null} warning The reason why something could not be saved.
 */

/**
 * Something to highlight in the game.
 * @typedef {(PointView & { kind: "cell" | "point" }) | (PlacementView & { kind: "placement" })
 *   | { kind: "tile", tile: string } | { kind: "card", card: string, isWrong: boolean }
 *   | { kind: "stock" }} Mark
 */

/**
 * A button that acts on a piece of advice.
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} statement The statement that the button runs.
 * @property {Advice | null} then The advice to show once the statement has run.
 */

/**
 * A message to show under the game, such as a hint or the reason for a refusal.
 * @typedef {object} Advice
 * @property {string} text
 * @property {string | null} [refusal] The error code, if the message reports an error.
 * @property {Mark[]} [marks]
 * @property {Offer | null} [offer]
 */

/**
 * The answer to a request for a change.
 * @typedef {object} Reply
 * @property {SessionView} state
 * @property {Advice | null} advice
 * @property {{ name: string, text: string }[]} downloads The files that the statements wrote.
 */

/**
 * The answer to a poll, which comes even while the session is busy.
 * @typedef {object} Pulse
 * @property {number} revision
 * @property {boolean} isBusy
 * @property {number} positions The number of positions that the running search has visited.
 * @property {string} [warning] A problem with the browser's storage, on the static site.
 */

/**
 * What the session makes of a partly typed statement.
 * @typedef {object} Completion
 * @property {string} before The text before the word that is being completed.
 * @property {string[]} words The candidates for that word.
 * @property {string | null} objection The reason why the statement would be refused.
 * @property {number} openBlocks The number of blocks that still need an `end`.
 */

// Drawings and constants

/**
 * A tile's drawing and shape in one orientation.
 * @typedef {object} OrientationArt
 * @property {string} way
 * @property {number} width In cells, as is `height`.
 * @property {number} height
 * @property {string} art
 * @property {PointView[]} bridges The cells that have a bridge, from the tile's own corner.
 * @property {PointView[]} fits The positions at which an empty board accepts the tile.
 */

/**
 * A cell of the board, with the name and the ends of the connection that crosses it.
 * @typedef {PointView & { connection: string, ends: [PointView, PointView] }} Cell
 */

/**
 * The drawings, names and limits that never change.
 * @typedef {object} Art
 * @property {Record<string, { name: string, rank: number, art: string }>} cards
 * @property {string[]} ranks The plural names of the ranks, from the aces up.
 * @property {string[]} namedRules The names of the variants of Accordion.
 * @property {Record<string, { dinosaur: string, turns: OrientationArt[] }>} tiles `turns` goes clockwise
 *   from north.
 * @property {Cell[]} cells
 * @property {string} bareFloor The drawing of a board with no tiles and no bridges.
 * @property {string[]} levels The names of the levels, from the easiest up.
 * @property {string[]} example Two drawings for the rules: an objective, and its solution.
 * @property {number} mostRequestBytes The size limit of a request's body.
 * @property {number} mostImportBytes The size limit of an imported file.
 */

// The player's record

/**
 * The player's result on one objective of a book.
 * @typedef {object} ObjectiveStatus
 * @property {number} number
 * @property {string} level
 * @property {boolean} isSolved
 * @property {boolean} isUnaided Whether the objective was solved without help.
 * @property {boolean} isCurrent Whether the objective is on the board now, unsolved.
 */

/**
 * The player's Accordion results for one set of rules and size of deal. `best` is the fewest piles left.
 * @typedef {{
 *   rules: string, cards: number, played: number, won: number, wonWithHelp: number, best: number,
 *   streak: number, longestStreak: number
 * }} DealResults
 */

/**
 * A game that the player left unfinished, pictured by its board (`art`) or by its first few `cards`.
 * @typedef {{ title: string, detail: string, art: string | null, cards: string[] }} SavedGameView
 */

/**
 * The contents of the Statistics dialog.
 * @typedef {object} RecordView
 * @property {DealResults[]} standings
 * @property {string} book The title of the book in use.
 * @property {ObjectiveStatus[]} ticks That book's objectives.
 * @property {number | null} next The number of the objective to play next.
 * @property {{ title: string, statement: string }[]} books Each book, with the statement that selects it.
 * @property {SavedGameView[]} left
 */

// The designer

/**
 * One solution of the draft's shape.
 * @typedef {object} Tiling
 * @property {boolean} isLaid Whether this is the solution that lies on the board.
 * @property {PlacementView[]} placements
 * @property {PlacementView[]} clues The fewest starting tiles that make this the only solution.
 * @property {string} art
 */

/**
 * A puzzle in the designer's book.
 * @typedef {{ number: number, level: string, art: string }} Thumbnail
 */

/**
 * One page of the book that the designer adds to.
 * @typedef {object} BookView
 * @property {string} title The name as it was typed.
 * @property {string} name The file name.
 * @property {number} count The number of puzzles in the whole book.
 * @property {number} page The index of this page, from 0.
 * @property {number} pages
 * @property {Thumbnail[]} entries The puzzles on this page.
 * @property {string} play The statements that start playing the book.
 */

/**
 * The puzzle that is being designed (the draft), and the book that it goes in.
 * @typedef {object} DesignerView
 * @property {DinosaursView} board
 * @property {string} floorArt The draft's shape, which goes under the laid tiles.
 * @property {string[] | null} sketch The bridges of the shape, or null while tiles are being laid.
 * @property {string} verdict How the draft stands, or what to do next.
 * @property {Tiling[]} tilings The solutions of the shape, which are sent only while one is on the board.
 * @property {PlacementView[]} starting The starting tiles.
 * @property {string | null} art The draft as a book shows it, or null if it is not a puzzle yet.
 * @property {string | null} link The fragment of a link to the draft, or null if it is not a puzzle yet.
 * @property {string | null} play The statements that play the draft from the book, if the book has it.
 * @property {number | null} corrects The number of the book's puzzle that the draft would replace.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {BookView} book
 * @property {string[]} books The titles of the player's books.
 */

/**
 * One change to the draft or its book. `Edit` in designer.rs describes each.
 * @typedef {"clear" | "undo" | "redo" | "keep" | "replace" | "discardBook" | { draw: boolean }
 *   | { bridge: string } | { place: string } | { remove: string } | { start: string[] } | { name: string }
 *   | { page: number } | { correct: number } | { discard: number } | { reveal: boolean }
 *   | { solution: number }} Edit
 */

// Opened files

/**
 * A script that has been run, and whose frames the session holds.
 * @typedef {object} ReplaySummary
 * @property {number} id A number that tells this script from those opened before it.
 * @property {number} frames The number of frames.
 * @property {number | null} firstFailure The index of the first frame that shows an error.
 * @property {boolean} isWhole False if the run was stopped, or reached the limit on frames.
 */

/**
 * The answer to opening a file: a script to step through, or the statement that uses a book or a deck.
 * @typedef {{ kind: "script", replay: ReplaySummary, lines: string[] }
 *   | { kind: "data", statement: string }} OpenedFile
 */

/**
 * One step of a replay. `line` is null for a statement of another file, which the script loads.
 * @typedef {{ line: number | null, entry: TranscriptEntry, game: GameView | null }} FrameView
 */

export {};
