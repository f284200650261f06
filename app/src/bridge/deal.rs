//! `bridge deal`.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bestreply::Rng;
use bestreply_anygame::files::Output;
use bestreply_bridge_dds::{
    Auction, Board, Boards, Constraint, Deal, Dealer, PbnWriter, Seat, Vulnerability, is_pbn,
};
use bestreply_cli::{Common, despite_closed_pipe};
use clap::{Args, value_parser};

use super::boards;

pub const CONSTRAINT_HELP: &str = "\
A constraint C is a list of terms, such as hcp=15-17,S=5-,cards=SA:
  hcp=15-17  hcp=12-  hcp=-7  hcp=10   High-card points: between, at least, at most, exactly
  S=5-  H=-2  D=4-6  C=3               The length of a suit
  balanced  semibalanced  unbalanced   A kind of shape
  shape=4441  'shape=5(332)+x5xx'      Any of these, from spades down; x is any, () any order
  cards=SAK+HQ  cards=AK2.QJ4.T98.7654 Cards held";

#[derive(Args)]
pub struct Hands {
    /// What North must hold
    #[arg(long, value_name = "C")]
    north: Option<Constraint>,
    /// What East must hold
    #[arg(long, value_name = "C")]
    east: Option<Constraint>,
    /// What South must hold
    #[arg(long, value_name = "C")]
    south: Option<Constraint>,
    /// What West must hold
    #[arg(long, value_name = "C")]
    west: Option<Constraint>,
}

impl Hands {
    /// From North clockwise.
    pub fn constraints(&self) -> [Constraint; 4] {
        [&self.north, &self.east, &self.south, &self.west].map(|c| c.clone().unwrap_or_default())
    }

    /// Deals that fit, without end.
    pub fn deals(&self, seed: u64) -> Result<impl Iterator<Item = Deal> + use<>> {
        let (dealer, mut rng) = (Dealer::new(self.constraints())?, Rng::new(seed));
        Ok(std::iter::repeat_with(move || dealer.deal(&mut rng)))
    }
}

#[derive(Args)]
#[command(after_help = CONSTRAINT_HELP)]
pub struct DealCommand {
    /// How many to deal
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    boards: u32,
    #[command(flatten)]
    hands: Hands,
    /// The dealer of every board [default: by its number]
    #[arg(long, value_name = "SEAT")]
    dealer: Option<Seat>,
    /// Its vulnerability: None, NS, EW or All [default: by its number]
    #[arg(long, allow_hyphen_values = true)]
    vul: Option<Vulnerability>,
    /// Write the boards to this PBN file, or - for standard output
    #[arg(long, short, visible_alias = "pbn", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that holds anything but deals
    #[arg(long, requires = "output")]
    force: bool,
}

impl DealCommand {
    pub fn run(self, common: &Common) -> Result<()> {
        let deals = self.hands.deals(common.seed_or_random())?;
        let mut boards =
            (1..=self.boards).zip(deals).map(|(number, deal)| self.board(number, deal));
        match &self.output {
            None => boards.try_for_each(|board| boards::print(&board, common)),
            Some(path) if path == "-" => {
                ensure!(!common.json, "--json and `--output -` cannot share standard output");
                self.write(boards, io::stdout().lock(), common)
            }
            Some(path) => Output::new(path, "a PBN file of unplayed deals", holds_only_deals)
                .force(self.force)
                .write_with(|file| self.write(boards, file, common)),
        }
    }

    fn board(&self, number: u32, deal: Deal) -> Board {
        let mut board = Board::new(&number.to_string(), deal);
        board.dealer = self.dealer.unwrap_or(board.dealer);
        board.vulnerability = self.vul.unwrap_or(board.vulnerability);
        board.auction = Auction::new(board.dealer);
        board
    }

    fn write(
        &self,
        boards: impl Iterator<Item = Board>,
        output: impl Write,
        common: &Common,
    ) -> Result<()> {
        let (mut output, bar) = (BufWriter::new(output), common.progress(Some(self.boards.into())));
        let mut pbn = PbnWriter::new(&mut output)?;
        for board in bar.wrap_iter(boards) {
            pbn.write(&board, None)?;
            if common.json {
                despite_closed_pipe(bar.suspend(|| boards::print(&board, common)))?;
            }
        }
        bar.finish_and_clear();
        Ok(output.flush()?)
    }
}

/// A record of bidding or play cannot be dealt again, so it is not replaced.
fn holds_only_deals(path: &Path) -> bool {
    let open = || File::open(path).map(BufReader::new);
    let is_bare = |board: Board| board.strain.is_none() && board.auction.calls().next().is_none();
    open().is_ok_and(is_pbn)
        && open().is_ok_and(|file| Boards::new(file).all(|board| board.is_ok_and(is_bare)))
}
