//! The committed WebAssembly modules, run in an interpreter beside the native code.

use bestreply_web_engine::Engine;
use serde_json::{Value, json};
use wasmi::{ExternType, Instance, Linker, Module, Store, Val};

struct Built {
    store: Store<()>,
    instance: Instance,
}

impl Built {
    fn load(bytes: &[u8]) -> Self {
        let engine = wasmi::Engine::default();
        let module = Module::new(&engine, bytes).unwrap();
        let (mut store, mut linker) = (Store::new(&engine, ()), Linker::new(&engine));
        // The imports are the clock and the progress report, which a search of so many nodes can do without.
        for import in module.imports() {
            if let ExternType::Func(signature) = import.ty() {
                linker
                    .func_new(import.module(), import.name(), signature.clone(), |_, _, _| Ok(()))
                    .unwrap();
            }
        }
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        Self { store, instance }
    }

    /// Passes strings as `wasm-bindgen` does.
    fn answer(&mut self, strings: &[&str]) -> String {
        let Self { store, instance } = self;
        let memory = instance.get_memory(&*store, "memory").unwrap();
        let allocate =
            instance.get_typed_func::<(i32, i32), i32>(&*store, "__wbindgen_malloc").unwrap();
        let mut arguments = Vec::new();
        for text in strings {
            let address = allocate.call(&mut *store, (text.len() as i32, 1)).unwrap();
            memory.write(&mut *store, address as usize, text.as_bytes()).unwrap();
            arguments.extend([address, text.len() as i32].map(Val::I32));
        }
        let (answer, mut reply) =
            (instance.get_func(&*store, "answer").unwrap(), [0, 0].map(Val::I32));
        answer.call(&mut *store, &arguments, &mut reply).unwrap();
        let [address, length] = reply.map(|value| value.i32().unwrap() as usize);
        String::from_utf8(memory.data(&*store)[address..][..length].to_vec()).unwrap()
    }
}

#[test]
fn the_built_page_has_the_native_rules_networks_and_search() {
    let mut built = Built::load(include_bytes!("../../server/page/engine.wasm"));
    let mut native = Engine::default();
    for game in bestreply_catalog::games() {
        let request = json!({ "fingerprint": { "game": game.id } }).to_string();
        let expected = native.answer(&request, &mut |_| {});
        assert!(expected.starts_with(r#"{"ok""#), "{expected}");
        assert_eq!(built.answer(&[&request]), expected, "{} differs: run web/build.sh", game.id);
    }
}

#[test]
fn the_built_bridge_table_has_the_native_card_player() {
    let mut built = Built::load(include_bytes!("../../server/page/bridge.wasm"));
    let mut game: Value =
        serde_json::from_str(include_str!("../../fixtures/bridge-v1.json")).unwrap();
    let native = |request: &Value| bestreply_web_bridge::answer(&request.to_string(), &[]);
    let result = |answer: &str| serde_json::from_str::<Value>(answer).unwrap()["ok"].take();
    // The last digits of a chance may differ between two libraries' logarithms.
    let essence = |decision: Value| ["card", "reason", "method"].map(|key| decision[key].clone());
    for played in 4..48 {
        let is_own = result(&native(&json!({ "view": game })))["legal"] != json!([]);
        let kind = if is_own { "hint" } else { "choose" };
        let request = json!({ kind: game });
        let expected = essence(result(&native(&request)));
        assert!(expected.iter().all(|part| !part.is_null()), "{expected:?}");
        // Earlier cards would take the interpreter too long.
        if played >= 28 {
            let answer = built.answer(&[&request.to_string(), ""]);
            assert_eq!(
                essence(result(&answer)),
                expected,
                "card {played} differs: run web/build.sh"
            );
        }
        game["played"].as_array_mut().unwrap().push(expected[0].clone());
    }
}
