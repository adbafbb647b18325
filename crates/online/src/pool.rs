//! Something of which the server has only so much, and one address may hold only a part.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::failure::{Failure, Result};
use crate::gate::Address;
use crate::lock;

const RETRY: Duration = Duration::from_secs(10);

pub struct Pool {
    what: &'static str,
    most: usize,
    most_per_address: Option<usize>,
    /// What is held in all, and by address.
    held: Mutex<(usize, HashMap<Option<Address>, usize>)>,
}

/// What one request holds, until this is dropped.
pub struct Share {
    pool: Arc<Pool>,
    address: Option<Address>,
    size: usize,
}

impl Pool {
    pub fn new(what: &'static str, most: usize, most_per_address: Option<usize>) -> Arc<Self> {
        Arc::new(Self { what, most, most_per_address, held: Mutex::default() })
    }

    pub fn share(self: &Arc<Self>, address: Option<Address>) -> Share {
        Share { pool: Arc::clone(self), address, size: 0 }
    }
}

impl Share {
    /// It never waits, so whoever stalls holds up nobody.
    pub fn grow(&mut self, more: usize) -> Result<()> {
        let Pool { what, most, most_per_address, held } = &*self.pool;
        let (in_all, by_address) = &mut *lock(held);
        let own = by_address.get(&self.address).copied().unwrap_or(0) + more;
        if *in_all + more > *most {
            let cause = format!("this server has all the {what} open that it may");
            return Err(Failure::too_many(cause, RETRY));
        }
        if most_per_address.is_some_and(|most| own > most) {
            return Err(Failure::too_many(
                format!("too many {what} are open from this address"),
                RETRY,
            ));
        }
        by_address.insert(self.address, own);
        *in_all += more;
        self.size += more;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let (in_all, by_address) = &mut *lock(&self.pool.held);
        *in_all -= self.size;
        match by_address.remove(&self.address).unwrap_or(0) - self.size {
            0 => {}
            rest => drop(by_address.insert(self.address, rest)),
        }
    }
}
