//! The committed WebAssembly module, run in an interpreter beside the native code.

use bestreply_web_engine::Engine;
use serde_json::json;
use wasmi::{ExternType, Instance, Linker, Module, Store};

struct Built {
    store: Store<()>,
    instance: Instance,
}

impl Built {
    fn load() -> Self {
        let engine = wasmi::Engine::default();
        let module =
            Module::new(&engine, &include_bytes!("../../server/page/engine.wasm")[..]).unwrap();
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
    fn answer(&mut self, request: &str) -> String {
        let Self { store, instance } = self;
        let memory = instance.get_memory(&*store, "memory").unwrap();
        let allocate =
            instance.get_typed_func::<(u32, u32), u32>(&*store, "__wbindgen_malloc").unwrap();
        let answer = instance.get_typed_func::<(u32, u32), (u32, u32)>(&*store, "answer").unwrap();
        let address = allocate.call(&mut *store, (request.len() as u32, 1)).unwrap();
        memory.write(&mut *store, address as usize, request.as_bytes()).unwrap();
        let (address, length) = answer.call(&mut *store, (address, request.len() as u32)).unwrap();
        String::from_utf8(memory.data(&*store)[address as usize..][..length as usize].to_vec())
            .unwrap()
    }
}

#[test]
fn the_built_page_has_the_native_rules_networks_and_search() {
    let (mut built, mut native) = (Built::load(), Engine::default());
    for game in bestreply_catalog::games() {
        let request = json!({ "fingerprint": { "game": game.id } }).to_string();
        let expected = native.answer(&request, &mut |_| {});
        assert!(expected.starts_with(r#"{"ok""#), "{expected}");
        assert_eq!(built.answer(&request), expected, "{} differs: run web/build.sh", game.id);
    }
}
