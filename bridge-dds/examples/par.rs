//! Reads a trick table from each line of standard input, as 20 numbers, and prints its par for
//! every dealer and vulnerability: the dealer, the vulnerability, the score and the contracts.

use std::error::Error;
use std::io::{Write, stdin, stdout};

use bestreply_bridge_dds::{Seat, TrickTable, Vulnerability as Vul};

fn main() -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let tricks: Vec<u8> = line?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let table = tricks.try_into().ok().and_then(TrickTable::new);
        let table = table.ok_or("a table is 20 numbers from 0 to 13")?;
        for dealer in Seat::ALL {
            for vulnerability in [Vul::None, Vul::NorthSouth, Vul::EastWest, Vul::All] {
                let par = table.par(dealer, vulnerability);
                let contracts: String = par
                    .contracts
                    .iter()
                    .map(|(contract, seat)| format!(" {contract}-{seat}"))
                    .collect();
                writeln!(stdout(), "{dealer} {vulnerability} {}{contracts}", par.score_ns)?;
            }
        }
    }
    Ok(())
}
