//! This test has a process to itself, since it reads the whole process's size.
#![cfg(target_os = "linux")]
#![allow(missing_docs)]

use bestreply_ttable::Table;

fn resident_mib() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<usize>().unwrap() / 1024
}

#[test]
fn dropped_tables_leave_no_memory_behind() {
    let before = resident_mib();
    // Small blocks that outlive a table keep the allocator from reusing its place.
    let mut kept = Vec::new();
    for round in 0..40 {
        let _table = Table::new(16).unwrap();
        kept.push("x".repeat(1 + round * 37 % 100));
    }
    let grown = resident_mib().saturating_sub(before);
    assert!(grown < 48, "the process grew by {grown} MiB");
}
