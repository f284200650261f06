//! Reading text, and guarding outputs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use bestreply_anygame::files::{Output, read_text, write_atomically_with};

fn notes(path: &Path) -> Output<'static> {
    Output::new(path, "a note", |path| fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"note")))
}

fn assert_kept_unless_forced(output: Output<'_>, path: &Path, cause: &str) {
    let before = fs::read(path).unwrap();
    let filled = output.write_with(|file| file.write_all(b"note 2"));
    for refusal in [output.check(), output.write("note 2"), filled] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("--force"), "{message}");
    }
    assert_eq!(fs::read(path).unwrap(), before);
    output.force(true).write("note 3").unwrap();
    assert_eq!(fs::read(path).unwrap(), b"note 3");
}

#[test]
fn text_reads_alike_in_every_encoding() {
    let (file, text) = (tempfile::NamedTempFile::new().unwrap(), "awalé\r\n");
    let marked = format!("\u{feff}{text}");
    for bytes in [
        text.into(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"awal\xe9\r\n".to_vec(),
        b"\xef\xbb\xbfawal\xe9\r\n".to_vec(),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(read_text(file.path(), 100).unwrap(), text);
    }
}

#[test]
fn an_output_replaces_its_own_kind_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    for contents in ["", "note 1", "note 2"] {
        notes(&path).write(contents).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }

    let alias = folder.path().join("alias");
    fs::hard_link(&path, &alias).unwrap();
    assert_kept_unless_forced(notes(&path).inputs([alias]), &path, "also an input");

    let held = File::open(&path).unwrap();
    held.lock().unwrap();
    assert_kept_unless_forced(notes(&path), &path, "another run");

    fs::write(&path, "a letter").unwrap();
    assert_kept_unless_forced(notes(&path), &path, "is not a note");
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert!(notes(&path).write_with(|_| fs::write(&path, "a letter")).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"a letter");
}

#[test]
fn a_place_that_cannot_be_written_fails_the_check_even_by_force() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["missing/file", "", "new/", &"long".repeat(100)] {
        assert!(notes(&folder.path().join(name)).force(true).check().is_err(), "{name}");
    }
}

#[test]
fn the_folder_holds_no_draft_during_the_work_or_after_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let (path, files) = (folder.path().join("file"), || folder.path().read_dir().unwrap().count());
    let fail = |file: &mut File| {
        file.write_all(b"note")?;
        assert_eq!(files(), 0);
        Err(io::Error::other("no more"))
    };
    assert!(notes(&path).write_with(fail).is_err() && write_atomically_with(&path, fail).is_err());
    assert_eq!(files(), 0);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, usual] = ["link", "target", "usual"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("target", &link).unwrap();
    assert!(notes(&link).is_same_as(&notes(&target)) && !notes(&link).is_same_as(&notes(&usual)));
    notes(&link).write("note 1").unwrap();
    fs::write(&usual, "").unwrap();
    assert_eq!(mode(&target), mode(&usual));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
    assert_kept_unless_forced(notes(&link), &target, "read-only");
    assert!(link.is_symlink() && mode(&target) == 0o440);
}
