//! The page's requests about its online room.

use bestreply_online::{Client, Invitation};
use serde::Deserialize;
use serde_json::json;

use crate::Answer;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Invite {
        #[serde(with = "hex")]
        seed: [u8; 32],
    },
    Enter {
        invitation: String,
        #[serde(with = "hex")]
        seed: [u8; 32],
    },
    Receive(Vec<String>),
    Join(String),
    Start {
        seats: usize,
        level: String,
        away: Vec<String>,
    },
    Proceed {},
    Play(String),
}

#[derive(Debug, Default)]
pub(crate) struct Room {
    client: Option<Client>,
    /// How much of the client's log the page has been given.
    handed_over: usize,
}

impl Room {
    pub fn answer(&mut self, request: Request) -> Answer {
        match (request, &mut self.client) {
            (Request::Invite { seed }, _) => {
                return Ok(Invitation::hosted_by(&seed).to_string().into());
            }
            (Request::Enter { invitation, seed }, _) => {
                let invitation: Invitation = invitation.parse()?;
                *self = Self { client: Some(Client::new(&invitation, &seed)), handed_over: 0 };
                return Ok(invitation.room().into());
            }
            (Request::Receive(messages), Some(client)) => {
                messages.iter().for_each(|text| client.receive(text))
            }
            (Request::Join(name), Some(client)) => client.join(&name)?,
            (Request::Start { seats, level, away }, Some(client)) => {
                client.start_without(seats, &level, &away)?
            }
            (Request::Proceed {}, Some(client)) => client.proceed()?,
            (Request::Play(mv), Some(client)) => client.play(&mv)?,
            (_, None) => {}
        }
        let client = self.client.as_ref().ok_or("no room has been entered")?;
        let news = &client.log()[std::mem::replace(&mut self.handed_over, client.log().len())..];
        Ok(json!({
            "status": client.status(),
            "attendees": client.attendees(),
            "hostTag": client.host_tag(),
            "badge": client.badge(),
            "news": news,
        }))
    }
}
