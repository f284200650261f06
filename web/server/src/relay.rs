//! One WebSocket to a room.
//!
//! A newcomer is sent the room's messages, then an empty one to say that it has them all, then each
//! new one, its own included. An empty message from it is a heartbeat, and is echoed.
//!
//! One that shows a [`Badge`] is also sent the tags of those present, at first and at each change.
//! That list is a binary message, which no member can post.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::time::{Instant, timeout, timeout_at};

use crate::RelayLimits;
use crate::client::Client;
use crate::limits::Allowance;
use crate::presence::{Attendance, Badge};
use crate::rooms::{Member, Rooms};

/// How long a connection that is being closed has to take the reason.
const FAREWELL: Duration = Duration::from_secs(1);
/// The page knows this reason by its words, and does not come back.
const REPLACED: &str = "the seat was opened elsewhere";

pub(crate) fn routes(limits: RelayLimits) -> Router {
    Router::new()
        .route("/relay/{room}", get(connect))
        .route("/relay/{room}/{badge}", get(connect))
        .with_state(Arc::new(Rooms::new(limits)))
}

async fn connect(
    Path(names): Path<Vec<String>>,
    State(rooms): State<Arc<Rooms>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let is_sound =
        |name: &String| name.len() == 32 && name.bytes().all(|digit| digit.is_ascii_hexdigit());
    if !names.iter().all(is_sound) {
        let problem = "a room's name is 32 hexadecimal digits, and so is a badge";
        return (StatusCode::BAD_REQUEST, problem).into_response();
    }
    let (room, badge) = (names[0].clone(), names.get(1).map(|badge| Badge::from(badge.as_str())));
    if is_cross_site(&headers) {
        return (StatusCode::FORBIDDEN, "only this server's page may use its relay")
            .into_response();
    }
    let limits = rooms.limits;
    let upgrade =
        upgrade.max_message_size(limits.message_bytes).max_frame_size(limits.message_bytes);
    upgrade.read_buffer_size(4 << 10).on_upgrade(async move |mut socket| {
        let ending = match rooms.enter(room, client) {
            Ok(member) => converse(&mut socket, member, badge, &limits).await,
            Err(reason) => Err(reason),
        };
        if let Err(reason) = ending {
            let frame = CloseFrame { code: close_code::POLICY, reason: reason.into() };
            _ = timeout(FAREWELL, socket.send(Message::Close(Some(frame)))).await;
        }
    })
}

/// Browsers let any site open a WebSocket, to loopback too, but they say which site did.
fn is_cross_site(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN)
        .is_some_and(|origin| origin.split_once("://").map(|(_, host)| host) != text(header::HOST))
}

async fn send(
    socket: &mut WebSocket,
    message: Message,
    limits: &RelayLimits,
) -> Result<(), &'static str> {
    let sent = timeout(limits.silence, socket.send(message)).await;
    sent.ok().and_then(Result::ok).ok_or("the connection does not read its messages")
}

async fn change_of(attendance: Option<&mut Attendance>) -> Option<()> {
    attendance?.wait_for_change().await;
    Some(())
}

async fn converse(
    socket: &mut WebSocket,
    mut member: Member,
    badge: Option<Badge>,
    limits: &RelayLimits,
) -> Result<(), &'static str> {
    let (mut allowance, mut last_heard, mut owes_echo) =
        (Allowance::new(limits), Instant::now(), true);
    let mut attendance = badge.map(|badge| member.attend(badge));
    let mut tags_sent = String::new();
    loop {
        if let Some(attendance) = &mut attendance {
            let tags = attendance.roll_call().ok_or(REPLACED)?;
            if tags != tags_sent {
                send(socket, Message::binary(tags.clone()), limits).await?;
                tags_sent = tags;
            }
        }
        while let Some(text) = member.next_unsent() {
            send(socket, Message::Text(text), limits).await?;
        }
        if std::mem::take(&mut owes_echo) {
            send(socket, Message::text(""), limits).await?;
        }
        let heard = tokio::select! {
            () = member.wait_for_news() => continue,
            Some(()) = change_of(attendance.as_mut()) => continue,
            heard = timeout_at(last_heard + limits.silence, socket.recv()) => heard,
        };
        let Some(message) = heard.map_err(|_| "the connection was silent for too long")? else {
            return Ok(());
        };
        last_heard = Instant::now();
        if !allowance.spend(limits) {
            return Err("messages came too fast");
        }
        match message.map_err(|_| "a message was too long or malformed")? {
            Message::Text(text) if text.is_empty() => owes_echo = true,
            Message::Text(text) => member.post(&text, limits.room_bytes)?,
            Message::Binary(_) => return Err("messages must be text"),
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
        }
    }
}
