//! Who a client is, and how much one address may ask for.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::http::HeaderMap;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::Limits;
use crate::failure::{Failure, Result};
use crate::pool::{Pool, Share};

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
    People,
    Tournaments,
    Seeks,
}

pub struct Gate {
    /// In the order of [`Rate`].
    rates: Option<[DefaultKeyedRateLimiter<Address>; 6]>,
    streams: Arc<Pool>,
}

impl Gate {
    pub fn new(limits: Limits) -> Self {
        let rates = limits.per_address.map(|own| {
            let quotas = [
                Quota::per_minute(own.requests_a_minute),
                Quota::per_hour(own.rooms_an_hour),
                Quota::per_hour(own.codes_an_hour),
                Quota::per_hour(own.people_an_hour),
                Quota::per_hour(own.tournaments_an_hour),
                Quota::per_hour(own.seeks_an_hour),
            ];
            quotas.map(RateLimiter::keyed)
        });
        let per_address = limits.per_address.map(|own| own.streams);
        Self { rates, streams: Pool::new("streams", limits.streams, per_address) }
    }

    pub fn admit(&self, address: Address, rate: Rate) -> Result<()> {
        let Some(limiter) = self.rates.as_ref().map(|rates| &rates[rate as usize]) else {
            return Ok(());
        };
        let what = ["requests", "new rooms", "codes", "new people", "new tournaments", "seeks"]
            [rate as usize];
        limiter.check_key(&address).map_err(|until| {
            let wait = until.wait_time_from(limiter.clock().now());
            Failure::too_many(format!("too many {what} from this address: wait a little"), wait)
        })
    }

    /// The share counts the stream for as long as it is open.
    pub fn admit_stream(&self, address: Address) -> Result<Share> {
        let mut share = self.streams.share(Some(address));
        share.grow(1).and(Ok(share))
    }

    /// Forgets the addresses that have been quiet.
    pub fn tidy(&self) {
        for limiter in self.rates.iter().flatten() {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// How many of something the database holds, against its limit.
pub struct Headcount {
    what: &'static str,
    most: usize,
    count: AtomicUsize,
}

impl Headcount {
    pub fn new(what: &'static str, most: usize) -> Self {
        Self { what, most, count: AtomicUsize::new(0) }
    }

    pub fn set(&self, count: usize) {
        self.count.store(count, Ordering::Relaxed);
    }

    pub fn admit(&self) -> Result<()> {
        let Self { what, most, count } = self;
        let one_more = |count: usize| (count < *most).then_some(count + 1);
        count.try_update(Ordering::Relaxed, Ordering::Relaxed, one_more).map(drop).map_err(|_| {
            let cause = format!("this server holds {most} {what}, which is its limit");
            Failure::too_many(cause, Duration::from_secs(60))
        })
    }
}
