//! The client's requests that the server has not answered yet.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::message::{Flaw, Id, written};
use crate::inspect::List;
use toolvet_core::doc::Node;

const MAX_OPEN: usize = 65_536;
/// A server need not answer a cancelled request, so only the latest stay open.
const MAX_CANCELLED: usize = 1024;

/// What the response to a request has to be checked for.
pub(super) enum Request {
    Handshake,
    /// With the number of its listing.
    List(List, u64),
    /// With the tool's name, unless it asks for the result of a task.
    Call(Option<String>),
    Other,
}

#[derive(Default)]
pub(super) struct Requests {
    /// Each with its id as it is written.
    open: FxHashMap<Id, (Request, String)>,
    cancelled: VecDeque<Id>,
    pub answered: u64,
}

impl Requests {
    pub fn open(&mut self, id: Node, request: Request) -> Result<(), Flaw> {
        let key = Id::of(id).ok_or(Flaw::NotMessage)?;
        if self.open.contains_key(&key) {
            return Err(Flaw::IdInUse);
        }
        if self.open.len() == MAX_OPEN {
            return Err(Flaw::TooManyRequests);
        }
        self.open.insert(key, (request, written(id).into()));
        Ok(())
    }

    pub fn close(&mut self, id: Id) -> Option<Request> {
        let (request, _) = self.open.remove(&id)?;
        self.cancelled.retain(|cancelled| *cancelled != id);
        self.answered += 1;
        Some(request)
    }

    pub fn cancel(&mut self, id: Id) {
        if self.is_awaited(id) {
            self.cancelled.push_back(id);
        }
        if self.cancelled.len() > MAX_CANCELLED {
            self.cancelled.pop_front().map(|oldest| self.open.remove(&oldest));
        }
    }

    pub fn is_awaited(&self, id: Id) -> bool {
        self.open.contains_key(&id) && !self.cancelled.contains(&id)
    }

    /// How many the client still waits for.
    pub fn awaited(&self) -> usize {
        self.open.len() - self.cancelled.len()
    }

    /// Its id as it is written, if there is just one.
    pub fn only_awaited(&self) -> Option<String> {
        (self.awaited() == 1)
            .then(|| self.open.iter().find(|(id, _)| self.is_awaited(**id)))?
            .map(|(_, it)| it.1.clone())
    }
}
