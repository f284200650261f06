//! What the tools need to offer the game: its evaluations, and its board as people see it.

use bestreply_gametree::{BoardStyle, Cell, Content, Diagram, Ending, Evaluator, Playable, Seat};

use crate::rules::{DICE, HOME, MIDDLE_ROW, PIECES, ROSETTES, START};
use crate::{Classic, Move, Ur, eval};

/// By square. The start and home lie in the gap of each seat's own row.
const COLUMNS: [usize; HOME as usize + 1] = [4, 3, 2, 1, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5];
const SYMBOLS: [char; 2] = ['x', 'o'];

impl Playable for Ur {
    const ID: &'static str = "ur";
    const NAME: &'static str = "The Royal Game of Ur";
    const RULES: &'static str = include_str!("../RULES.md");
    const FEATURES: &'static [&'static str] = &eval::FEATURES;
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];

    fn classic() -> impl Evaluator<Self> {
        Classic
    }

    #[inline(always)]
    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        eval::features(self, seat)
    }

    fn diagram(&self) -> Diagram {
        let lanes = |square: u8| match MIDDLE_ROW >> square & 1 {
            0 => vec![Some(0), Some(1)],
            _ => vec![None],
        };
        let cells = (START..=HOME)
            .flat_map(|square| lanes(square).into_iter().map(move |lane| self.cell(square, lane)));
        let dice = self.roll.into_iter().flat_map(|sum| (0..DICE).map(move |die| die < sum));
        Diagram::new(BoardStyle::Track, cells)
            .with_tallies("home", (0..).zip(self.sides.map(|side| side.home.into())))
            .with_dice(2, dice.map(u8::from))
    }

    fn ending(&self) -> Ending {
        let home = self.sides.map(|side| side.home);
        let winner = usize::from(home[1] == PIECES);
        let is_goal = |cell: &Cell| cell.name == HOME.to_string() && cell.lane_of == Some(winner);
        Ending::by(winner, "brought all seven pieces home")
            .with_scores("pieces home", home.map(i32::from))
            .with_cells(self.diagram().cells.iter().position(is_goal))
    }

    fn path(&self, mv: Move) -> Vec<String> {
        let Move::From(from) = mv else { return Vec::new() };
        vec![from.to_string(), self.target(from).to_string()]
    }
}

impl Ur {
    /// A square of one seat's lane, or of the middle row.
    fn cell(&self, square: u8, lane: Option<Seat>) -> Cell {
        let holds = |&seat: &Seat| {
            lane.is_none_or(|lane| lane == seat) && self.sides[seat].squares() >> square & 1 != 0
        };
        let content = match (square, lane, (0..2).find(holds)) {
            (START, Some(seat), _) => Content::Stack(seat, self.sides[seat].waiting),
            (HOME, Some(seat), _) => Content::Stack(seat, self.sides[seat].home),
            (_, _, Some(seat)) => Content::Piece(seat, SYMBOLS[seat]),
            _ => Content::Empty,
        };
        let row = lane.map_or(1, |seat| 2 - 2 * seat);
        Cell::new(square.to_string(), 4 * COLUMNS[usize::from(square)], 2 * row, content)
            .special_if(ROSETTES >> square & 1 != 0)
            .with_lane_of(lane)
    }
}
