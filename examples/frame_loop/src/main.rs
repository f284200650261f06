//! Connect Four in a macroquad window. The computer thinks for 2 ms of each frame, with no thread.
//!
//! `cargo run --release --manifest-path examples/frame_loop/Cargo.toml`

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{Content, Playable, Sliced};
use bestreply_connect_four::{Classic, ConnectFour};
use macroquad::prelude::*;

const HUMAN: Seat = 0;
const SLICE: Duration = Duration::from_millis(2);
/// About two seconds of frames, at 60 a second.
const THINKING_TIME: Duration = Duration::from_millis(250);

struct App {
    record: Record<ConnectFour>,
    computer: Sliced<ConnectFour, Classic>,
}

impl App {
    fn new() -> Self {
        let computer = AlphaBeta::new(Classic).level(Level::Master, 7).sliced();
        Self { record: Record::new(ConnectFour::default()), computer }
    }

    fn update(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        if is_key_pressed(KeyCode::N) {
            self.record = Record::new(ConnectFour::default());
            self.computer.reset(7);
        }
        if self.record.outcome().is_some() {
            return Ok(());
        }
        let mv = if self.record.position().to_move() == HUMAN {
            let column = (mouse_position().0 / cell_size()) as usize + 1;
            let pointed_at = self.record.position().parse_move(&column.to_string()).ok();
            pointed_at.filter(|_| is_mouse_button_pressed(MouseButton::Left))
        } else {
            if !self.computer.is_searching() {
                self.computer.start(&self.record, Limits::time(THINKING_TIME))?;
            }
            let hurried = is_key_pressed(KeyCode::Space);
            let report = if hurried { self.computer.stop() } else { self.computer.step(SLICE) };
            report.map(|report| report.best_move)
        };
        if let Some(mv) = mv {
            self.record.play(mv)?;
        }
        Ok(())
    }

    fn draw(&self) {
        let size = cell_size();
        clear_background(DARKBLUE);
        for cell in self.record.position().diagram().cells {
            let color = match cell.content {
                Content::Piece(HUMAN, _) => RED,
                Content::Piece(..) => YELLOW,
                _ => BLACK,
            };
            let (column, row) = (f32::from(cell.x / 2), f32::from(cell.y));
            draw_circle((column + 0.5) * size, (row + 1.5) * size, 0.42 * size, color);
        }
        draw_text(self.status(), 0.15 * size, 0.6 * size, 0.33 * size, WHITE);
    }

    fn status(&self) -> String {
        match (self.record.outcome().map(|outcome| outcome.winner()), self.computer.latest()) {
            (Some(Some(HUMAN)), _) => "You win. N starts a new game.".into(),
            (Some(Some(_)), _) => "You lose. N starts a new game.".into(),
            (Some(None), _) => "A draw. N starts a new game.".into(),
            (None, Some(Report { depth, best_move, .. })) => {
                format!("Depth {depth}: column {best_move}. Space moves now.")
            }
            (None, None) => "Click a column.".into(),
        }
    }
}

/// Seven columns, and six rows under a line of text, fit the window whatever its size.
fn cell_size() -> f32 {
    screen_width().min(screen_height()) / 7.0
}

fn window() -> Conf {
    Conf {
        window_title: "Connect Four".into(),
        window_width: 560,
        window_height: 560,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut app = App::new();
    loop {
        app.update()?;
        app.draw();
        next_frame().await;
    }
}
