//! Finding out, by random play, what each place of a game's `Hash` holds.

use bestreply_gametree::engine::Written;
use bestreply_gametree::{Game, Rng};

use super::values::{Kind, Value, for_each_value};
use super::{Place, Recipe};
use crate::layout::within;

const POSITIONS: usize = 4000;
const LONGEST_GAME: usize = 400;
const MAX_PLACES: usize = 4096;
/// A number with more values than this is split into bits.
const MAX_CHOICES: i64 = 64;

const ADVICE: &str = "implement `Game::inputs`, with a `set` or `cells` for each kind of piece \
                      and a `one_of` for each count";

impl Recipe {
    pub(crate) fn survey<G: Game>(start: &G) -> Result<Self, String> {
        let refusal = |reason: &str| {
            format!("the game gives no inputs, and none can be derived, since {reason}: {ADVICE}")
        };
        let values_of = |game: &G, optional: &[bool]| {
            let mut values = Vec::new();
            for_each_value(game, optional, |value| values.push(value));
            values
        };
        if values_of(start, &[]).len() > MAX_PLACES {
            return Err(refusal(&format!("its `Hash` writes over {MAX_PLACES} values")));
        }
        let positions = random_positions(start);
        let (mut optional, table) = guesses_at_options(&positions, values_of)
            .into_iter()
            .find_map(|optional| {
                let table: Vec<_> =
                    positions.iter().map(|game| values_of(game, &optional)).collect();
                table.iter().all(|row| row.len() == table[0].len()).then_some((optional, table))
            })
            .ok_or_else(|| {
                refusal("its `Hash` writes more values in some positions than in others")
            })?;

        let column = |place: usize| table.iter().map(|row| row[place]).collect::<Vec<_>>();
        let places: Vec<_> =
            (0..table[0].len()).map(|place| classify(&column(place), start.seats())).collect();
        if places.iter().all(|&place| place == Place::Skipped) {
            return Err(refusal("its `Hash` writes nothing but constants and hash keys"));
        }
        optional.resize(places.len(), false);
        let recipe = Self { places, optional };
        let fields = recipe.fields();
        let fit = Written { values: vec![0; fields.len()], fields }.check();
        fit.map(|()| recipe).map_err(|_| refusal("its `Hash` would give too many"))
    }
}

fn random_positions<G: Game>(start: &G) -> Vec<G> {
    let (mut rng, mut scratch) = (Rng::new(0), Vec::new());
    let (mut positions, mut game, mut plies) = (vec![start.clone()], start.clone(), 0);
    while positions.len() < POSITIONS && start.outcome().is_none() {
        let Some(mv) = game.random_move(&mut rng, &mut scratch) else { break };
        game.play(mv);
        plies += 1;
        if game.outcome().is_some() || plies == LONGEST_GAME {
            (game, plies) = (start.clone(), 0);
        }
        positions.push(game.clone());
    }
    positions
}

/// Which places may be `Option`s: none, or each variant in an array, or every variant.
fn guesses_at_options<G: Game>(
    positions: &[G],
    values_of: impl Fn(&G, &[bool]) -> Vec<Value>,
) -> [Vec<bool>; 3] {
    let guess = |anywhere: bool| {
        let (mut optional, mut left_in_array) = (Vec::new(), 0);
        // An `Option` shifts the places after it, so each is read with the earlier ones settled.
        let mut values = values_of(&positions[0], &optional);
        while let Some(&Value { number, kind, .. }) = values.get(optional.len()) {
            optional.push(kind == Kind::Variant && (anywhere || left_in_array > 0));
            left_in_array = if kind == Kind::Length { number } else { left_in_array - 1 };
            if kind == Kind::Variant && number == 1 {
                values = values_of(&positions[0], &optional);
            }
        }
        optional
    };
    [Vec::new(), guess(false), guess(true)]
}

fn classify(column: &[Value], seats: usize) -> Place {
    let numbers = || column.iter().map(|value| value.number);
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let width = column.iter().map(|value| value.bits).max().unwrap_or(0) as usize;
    let bits = |value: &Value| within(value.number as u64, width);
    let size = 64 - column.iter().fold(0, |all, value| all | bits(value)).leading_zeros();
    // Half of a hash key's bits flip at every move. So may a board's, if it is kept from the
    // mover's side, but not over a whole round.
    let flips = |lag: usize| {
        let pairs = column.iter().zip(column.iter().skip(lag));
        pairs.map(|(a, b)| (bits(a) ^ bits(b)).count_ones() as usize).sum::<usize>()
    };
    let is_key = size >= 24 && flips(1).min(flips(seats)) * 10 > column.len() * size as usize * 4;
    match most.saturating_sub(least) {
        0 => Place::Skipped,
        range @ ..MAX_CHOICES => Place::Choice { least, count: range as u8 + 1 },
        _ if is_key => Place::Skipped,
        _ => Place::Bits(size as u8),
    }
}
