//! Comparing leads, or contracts, on many deals.

use crate::{
    BridgeError, Card, Contract, Deal, Hand, Play, Seat, Solver, SolverPool, Strain, Vulnerability,
    imps,
};

/// A mean over the deals, and its standard error.
///
/// ```
/// use bestreply_bridge_dds::{Seat, SolverPool, Vulnerability};
///
/// let suits = "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
/// // North holds every spade in one deal, and East in the other.
/// let deals = [format!("N:{suits}").parse()?, format!("E:{suits}").parse()?];
/// let (pool, slam) = (SolverPool::default(), [("7S".parse()?, Seat::North)]);
/// let chance = pool.simulate_contracts(&deals, &slam, Vulnerability::None, || {})?[0].chance;
/// assert_eq!((chance.mean, chance.error), (0.5, 0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its standard error, which is 0 if every deal gave the same.
    pub error: f64,
}

impl Estimate {
    /// There must be two values or more.
    fn of(values: impl ExactSizeIterator<Item = i32> + Clone) -> Self {
        let (count, values) = (values.len() as f64, values.map(f64::from));
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
        Self { mean, error: (squares / (count * (count - 1.0))).sqrt() }
    }
}

/// How a lead or a contract fared with all hands seen, for the side that chose it.
///
/// ```
/// use bestreply_bridge_dds::{Seat, SolverPool, Vulnerability};
///
/// let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse()?;
/// let contracts = [("4S".parse()?, Seat::North), ("7S".parse()?, Seat::North)];
/// let pool = SolverPool::default();
/// let prospects = pool.simulate_contracts(&[deal; 2], &contracts, Vulnerability::None, || {})?;
/// assert_eq!(prospects[0].choice, contracts[1]);
/// assert_eq!(prospects[1].imps.mean, -14.0); // The cost of stopping in game.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Prospect<Choice> {
    /// The card led, or the contract and its declarer.
    pub choice: Choice,
    /// The share of deals on which the lead beats the contract, or the contract makes.
    pub chance: Estimate,
    /// The side's tricks.
    pub tricks: Estimate,
    /// The side's duplicate score.
    pub score: Estimate,
    /// Its chance less that of the choice ranked first, deal by deal.
    pub chance_gap: Estimate,
    /// The IMPs that it wins against the choice ranked first, deal by deal.
    pub imps: Estimate,
}

/// The result of one choice on one deal.
#[derive(Clone, Copy)]
struct Outcome {
    succeeds: bool,
    tricks: u8,
    score: i32,
}

impl SolverPool {
    /// Tries each opening lead that the leader holds in all `deals`. The lead that beats `contract`
    /// most often comes first. `progress` is called, from any thread, once for each deal.
    ///
    /// ```
    /// use bestreply::Rng;
    /// use bestreply_bridge_dds::{Constraint, Dealer, Seat, SolverPool, Vulnerability};
    ///
    /// let (any, west) = (Constraint::default, "cards=AKQJT.432.432.32".parse()?);
    /// let (dealer, mut rng) = (Dealer::new([any(), any(), "hcp=25-".parse()?, west])?, Rng::new(1));
    /// let deals: Vec<_> = (0..4).map(|_| dealer.deal(&mut rng)).collect();
    /// let contract = ("3NT".parse()?, Seat::South);
    /// let leads = SolverPool::default().simulate_leads(&deals, contract, Vulnerability::None, || {})?;
    /// assert_eq!((leads[0].choice, leads[0].chance.mean), ("SA".parse()?, 1.0));
    /// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are two deals or more, all of 13 cards, with a card that the leader always holds.
    pub fn simulate_leads(
        &self,
        deals: &[Deal],
        (contract, declarer): (Contract, Seat),
        vulnerability: Vulnerability,
        progress: impl Fn() + Sync,
    ) -> Result<Vec<Prospect<Card>>, BridgeError> {
        check(deals)?;
        let leader = declarer.after(1);
        let leads = deals.iter().fold(Hand::DECK, |held, deal| held & deal[leader]);
        if leads.is_empty() {
            return Err(BridgeError::invalid(format!(
                "{leader:#} is on lead, and holds no card in every deal"
            )));
        }
        let defence_tricks = self.map(deals, |solver, deal| {
            let scores = solver.scores(&Play::new(*deal, contract.bid.strain(), leader));
            progress();
            let tried = scores.into_iter().filter(|&(card, _)| leads.contains(card));
            tried.map(|(_, tricks)| tricks).collect::<Vec<_>>()
        });
        let outcome = |lead: usize, tricks: &Vec<u8>| Outcome {
            succeeds: 13 - tricks[lead] < contract.bid.tricks(),
            tricks: tricks[lead],
            score: -contract.score(13 - tricks[lead], vulnerability.covers(declarer)),
        };
        let merit = |outcome: Outcome| [outcome.succeeds.into(), outcome.score.into()];
        Ok(rank(&leads.cards().collect::<Vec<_>>(), &defence_tricks, outcome, merit))
    }

    /// Plays each of `contracts` on all `deals`. The one that scores best for its declarer comes
    /// first. `progress` is called, from any thread, once for each deal.
    ///
    /// # Errors
    /// Unless there are two deals or more, all of 13 cards, and one side declares every contract.
    pub fn simulate_contracts(
        &self,
        deals: &[Deal],
        contracts: &[(Contract, Seat)],
        vulnerability: Vulnerability,
        progress: impl Fn() + Sync,
    ) -> Result<Vec<Prospect<(Contract, Seat)>>, BridgeError> {
        check(deals)?;
        if contracts.windows(2).any(|pair| !pair[0].1.is_with(pair[1].1)) {
            return Err(BridgeError::invalid("the contracts compared must be of one side"));
        }
        let tables = self.map(deals, |solver, deal| {
            let table = partial_table(solver, deal, contracts);
            progress();
            table
        });
        let outcome = |choice: usize, table: &[[u8; 4]; 5]| {
            let (contract, declarer) = contracts[choice];
            let tricks = table[contract.bid.strain() as usize][declarer as usize];
            let score = contract.score(tricks, vulnerability.covers(declarer));
            Outcome { succeeds: tricks >= contract.bid.tricks(), tricks, score }
        };
        let merit = |outcome: Outcome| [outcome.score.into(), outcome.succeeds.into()];
        Ok(rank(contracts, &tables, outcome, merit))
    }
}

fn check(deals: &[Deal]) -> Result<(), BridgeError> {
    match deals.len() >= 2 && deals.iter().all(|deal| deal.size() == 13) {
        true => Ok(()),
        false => {
            Err(BridgeError::invalid("a simulation needs two deals or more, of 13 cards each"))
        }
    }
}

/// Declarer's tricks by strain and seat, where one of `contracts` needs them.
fn partial_table(solver: &mut Solver, deal: &Deal, contracts: &[(Contract, Seat)]) -> [[u8; 4]; 5] {
    Strain::ALL.map(|strain| {
        Seat::ALL.map(|seat| {
            match contracts
                .iter()
                .any(|&(c, declarer)| (c.bid.strain(), declarer) == (strain, seat))
            {
                true => 13 - solver.tricks(&Play::new(*deal, strain, seat.after(1))),
                false => 0,
            }
        })
    })
}

/// Sorts `choices` by their total `merit`. `outcome` reads one's result from what a deal `solved` to.
fn rank<Choice: Copy, Solved>(
    choices: &[Choice],
    solved: &[Solved],
    outcome: impl Fn(usize, &Solved) -> Outcome,
    merit: impl Fn(Outcome) -> [i64; 2],
) -> Vec<Prospect<Choice>> {
    let mut order: Vec<usize> = (0..choices.len()).collect();
    order.sort_by_cached_key(|&choice| {
        let merits = solved.iter().map(|deal| merit(outcome(choice, deal)));
        merits.fold([0, 0], |total, merit| [total[0] - merit[0], total[1] - merit[1]])
    });
    let prospect = |&choice: &usize| {
        let estimate = |value: fn(Outcome, Outcome) -> i32| {
            let of_deal = |deal| value(outcome(choice, deal), outcome(order[0], deal));
            Estimate::of(solved.iter().map(of_deal))
        };
        Prospect {
            choice: choices[choice],
            chance: estimate(|own, _| own.succeeds.into()),
            tricks: estimate(|own, _| own.tricks.into()),
            score: estimate(|own, _| own.score),
            chance_gap: estimate(|own, best| i32::from(own.succeeds) - i32::from(best.succeeds)),
            imps: estimate(|own, best| imps(own.score - best.score)),
        }
    };
    order.iter().map(prospect).collect()
}
