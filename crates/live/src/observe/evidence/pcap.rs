//! Every packet of the sandbox's network, with credentials overwritten.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};

use crate::observe::observation::Observation;
use crate::sandbox::{Action, Detail, Moment};

pub fn capture(run: &Observation) -> Result<Vec<u8>, Box<dyn Error>> {
    let packets = run.record.events.iter().filter_map(|event| match &event.action {
        Action::Detail(Detail::Packet(bytes)) => Some((event.at, bytes.clone())),
        _ => None,
    });
    let mut packets: Vec<(Moment, Vec<u8>)> = packets.collect();
    blank_streams(&mut packets, |stream| run.redactor.overwrite(stream));
    let header = PcapHeader { datalink: DataLink::RAW, snaplen: 1 << 18, ..PcapHeader::default() };
    let mut writer = PcapWriter::with_header(Vec::new(), header)?;
    for (at, bytes) in packets {
        writer.write_packet(&PcapPacket::new(Duration::from_micros(at.0), bytes.len() as u32, bytes)?)?;
    }
    Ok(writer.into_inner())
}

/// A credential may be split between packets, so each direction of a connection is searched as a whole.
fn blank_streams(packets: &mut [(Moment, Vec<u8>)], blank: impl Fn(&mut [u8])) {
    let mut streams = BTreeMap::<Vec<u8>, Vec<&mut [u8]>>::new();
    for (_, packet) in packets {
        let (ends, start) = ends_and_payload(packet).unwrap_or_default();
        streams.entry(ends).or_default().push(&mut packet[start..]);
    }
    for payloads in streams.into_values() {
        let mut whole = payloads.concat();
        blank(&mut whole);
        payloads.into_iter().flatten().zip(whole).for_each(|(byte, blanked)| *byte = blanked);
    }
}

/// The addresses and ports of a packet, and where its payload starts.
fn ends_and_payload(packet: &[u8]) -> Option<(Vec<u8>, usize)> {
    const TCP: u8 = 6;
    let (protocol, addresses, header) = match packet.first()? >> 4 {
        4 => (packet.get(9)?, packet.get(12..20)?, usize::from(packet[0] & 15) * 4),
        _ => (packet.get(6)?, packet.get(8..40)?, 40),
    };
    let start = header + if *protocol == TCP { usize::from(packet.get(header + 12)? >> 4) * 4 } else { 8 };
    Some(([addresses, packet.get(header..header + 4)?].concat(), start.min(packet.len())))
}
