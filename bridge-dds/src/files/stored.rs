//! A board under serde: its PBN record, which keeps its tags and notes too.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Board, Boards, PbnWriter};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = Vec::new();
        let written = PbnWriter::new(&mut file).and_then(|mut writer| writer.write(self, None));
        written.map_err(ser::Error::custom)?;
        serializer.serialize_str(&String::from_utf8_lossy(&file))
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let file = String::deserialize(input)?;
        let mut boards = Boards::new(file.as_bytes());
        match (boards.next(), boards.next()) {
            (Some(board), None) => board.map_err(de::Error::custom),
            _ => Err(de::Error::custom("expected the PBN record of one board")),
        }
    }
}
