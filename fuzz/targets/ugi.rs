//! Commands to our UGI engine, which must still answer after any of them.
#![no_main]

use bestreply_arena::serve_ugi;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // These could ask, validly, for more memory or threads than the fuzzer allows, or read a file.
    if ["hash", "threads", "eval", "quit"].iter().any(|word| text.to_lowercase().contains(word)) {
        return;
    }
    let game = bestreply_catalog::find("awale").unwrap();
    let input = text.lines().chain(["stop", "isready"]).map(|line| Ok(line.to_owned()));
    let (agent, mut output) = ("master:hash=1,depth=2".parse().unwrap(), Vec::new());
    serve_ugi((&game, game.open("start").unwrap()), agent, 0, input, &mut output).unwrap();
    assert!(String::from_utf8(output).unwrap().contains("readyok"));
});
