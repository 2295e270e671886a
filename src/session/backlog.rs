//! Requests that wait for their turn.

use std::collections::VecDeque;

use super::{Go, Request};
use crate::notation::MoveText;

/// Room for some twenty thousand requests, or for a few of the largest.
const CAPACITY_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Backlog {
    requests: VecDeque<Request>,
    bytes: usize,
    /// How many requests, from the front, came before the latest stop.
    stopped: usize,
}

impl Backlog {
    pub fn is_full(&self) -> bool {
        self.bytes >= CAPACITY_BYTES
    }

    pub fn front(&self) -> Option<&Request> {
        self.requests.front()
    }

    pub fn push(&mut self, request: Request) {
        self.bytes += weight(&request);
        self.requests.push_back(request);
    }

    /// The oldest request, and whether a stop has overtaken it.
    pub fn pop(&mut self) -> Option<(Request, bool)> {
        let request = self.requests.pop_front()?;
        self.bytes -= weight(&request);
        let is_stopped = self.stopped > 0;
        self.stopped -= usize::from(is_stopped);
        Some((request, is_stopped))
    }

    pub fn stop_all(&mut self) {
        self.stopped = self.requests.len();
    }

    pub fn has_go(&self) -> bool {
        self.requests.iter().rev().any(|request| matches!(request, Request::Go(_)))
    }
}

/// Roughly the memory that a request holds.
fn weight(request: &Request) -> usize {
    let owned = match request {
        Request::Position(Ok(game)) => game.moves.capacity() * size_of::<MoveText>(),
        Request::Go(Go::Search(search)) => search.search_moves.capacity() * size_of::<MoveText>(),
        Request::SetOption { name, value } => name.len() + value.len(),
        Request::UnknownGame(message) => message.len(),
        _ => 0,
    };
    2 * size_of::<Request>() + owned
}
