//! The `bestreply` command.

fn main() {}
