//! Who a client is, and how much one address may ask for.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::failure::{Failure, Result};
use crate::{Limits, lock};

const STREAM_RETRY: Duration = Duration::from_secs(10);

/// What the limits count by: an IPv4 address, or the IPv6 network that a household gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    pub fn of(peer: IpAddr, headers: &HeaderMap, trusts_proxy: bool) -> Self {
        // Only the last entry is the proxy's own. The client may have sent the others.
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            let last = list.rsplit(',').next()?.trim();
            last.parse()
                .ok()
                .or_else(|| last.parse::<SocketAddr>().ok().map(|with_port| with_port.ip()))
        };
        Self(match trusts_proxy.then(forwarded).flatten().unwrap_or(peer).to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Rate {
    Requests,
    Rooms,
    Codes,
}

pub struct Gate {
    limits: Limits,
    /// In the order of [`Rate`].
    rates: Option<[DefaultKeyedRateLimiter<Address>; 3]>,
    /// The open streams in all, and by address.
    streams: Mutex<(usize, HashMap<Address, usize>)>,
}

/// Counts a stream for as long as it is open.
pub struct StreamPass(Arc<Gate>, Address);

impl Gate {
    pub fn new(limits: Limits) -> Arc<Self> {
        let rates = limits.per_address.map(|own| {
            let hourly = [own.rooms_an_hour, own.codes_an_hour].map(Quota::per_hour);
            [Quota::per_minute(own.requests_a_minute), hourly[0], hourly[1]].map(RateLimiter::keyed)
        });
        Arc::new(Self { limits, rates, streams: Mutex::default() })
    }

    pub fn admit(&self, address: Address, rate: Rate) -> Result<()> {
        let Some(limiter) = self.rates.as_ref().map(|rates| &rates[rate as usize]) else {
            return Ok(());
        };
        let what = ["requests", "new rooms", "codes"][rate as usize];
        limiter.check_key(&address).map_err(|until| {
            let wait = until.wait_time_from(limiter.clock().now());
            Failure::too_many(format!("too many {what} from this address: wait a little"), wait)
        })
    }

    pub fn admit_stream(self: &Arc<Self>, address: Address) -> Result<StreamPass> {
        let (in_all, by_address) = &mut *lock(&self.streams);
        let own = by_address.get(&address).copied().unwrap_or(0);
        if *in_all >= self.limits.streams {
            return Err(Failure::too_many(
                "this server has all the streams open that it may",
                STREAM_RETRY,
            ));
        }
        if self.limits.per_address.is_some_and(|limits| own >= limits.streams) {
            return Err(Failure::too_many(
                "too many streams are open from this address",
                STREAM_RETRY,
            ));
        }
        *in_all += 1;
        by_address.insert(address, own + 1);
        Ok(StreamPass(Arc::clone(self), address))
    }

    /// Forgets the addresses that have been quiet.
    pub fn tidy(&self) {
        for limiter in self.rates.iter().flatten() {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        lock(&self.streams).1.retain(|_, open| *open > 0);
    }
}

impl Drop for StreamPass {
    fn drop(&mut self) {
        let (in_all, by_address) = &mut *lock(&self.0.streams);
        *in_all -= 1;
        by_address.entry(self.1).and_modify(|open| *open -= 1);
    }
}
