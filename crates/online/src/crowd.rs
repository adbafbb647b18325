//! The connections of each address. One too many closes the one that has been idle longest, so
//! that whoever hoards them cannot shut out the others behind the same router.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tokio::sync::Notify;

use crate::gate::Address;
use crate::lock;

pub struct Crowd {
    most: usize,
    by_address: Mutex<HashMap<Address, Vec<Arc<Connection>>>>,
}

struct Connection {
    /// None while it has a request.
    idle_since: Mutex<Option<Instant>>,
    is_unwanted: Notify,
}

/// Counts a connection until it is dropped.
pub struct Ticket {
    crowd: Arc<Crowd>,
    address: Address,
    connection: Arc<Connection>,
}

impl Crowd {
    pub fn new(most: usize) -> Arc<Self> {
        Arc::new(Self { most, by_address: Mutex::default() })
    }

    /// None if the address has all that it may, and each of them is busy.
    pub fn admit(self: &Arc<Self>, address: Address) -> Option<Ticket> {
        let mut by_address = lock(&self.by_address);
        let own = by_address.entry(address).or_default();
        if own.len() >= self.most {
            let idle = |place: usize| Some(((*lock(&own[place].idle_since))?, place));
            let (_, longest) = (0..own.len()).filter_map(idle).min()?;
            own.swap_remove(longest).is_unwanted.notify_one();
        }
        let idle_since = Mutex::new(Some(Instant::now()));
        let connection = Arc::new(Connection { idle_since, is_unwanted: Notify::new() });
        own.push(Arc::clone(&connection));
        Some(Ticket { crowd: Arc::clone(self), address, connection })
    }
}

impl Ticket {
    pub fn set_idle(&self, is_idle: bool) {
        *lock(&self.connection.idle_since) = is_idle.then(Instant::now);
    }

    /// Returns once the connection is to be closed.
    pub async fn unwanted(&self) {
        self.connection.is_unwanted.notified().await;
    }

    /// Stops counting the connection, as for a stream, which has a limit of its own.
    pub fn release(&self) {
        let mut by_address = lock(&self.crowd.by_address);
        let Some(own) = by_address.get_mut(&self.address) else { return };
        own.retain(|other| !Arc::ptr_eq(other, &self.connection));
        if own.is_empty() {
            by_address.remove(&self.address);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.release();
    }
}
