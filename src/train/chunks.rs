//! Positions on disk, as the inputs that change from each to the next.
//!
//! Positions of a game share most of their inputs, so that is a quarter of the bytes, and of the
//! work in the first layer. Each chunk starts from no inputs, so chunks can be shuffled.

use std::io;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use crate::eval::network::FeatureMap;
use crate::position::Position;
use crate::storage::scratch_file;

/// Room for about 20 positions of shogi. More would leave a batch with too few games.
const WORDS: usize = 1024;

/// A position, and the share of the points that its mover can expect.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub target: f32,
    /// The mover's place in `changes`.
    pub mover: usize,
    /// For each colour.
    pub changes: [Change<'a>; 2],
}

/// How one player's inputs differ from those in the position before.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub on: &'a [u16],
    pub off: &'a [u16],
}

/// The number of positions. Then for each its target and its mover, and for each colour the
/// numbers of inputs that come on and go off, and those inputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Chunk([u16; WORDS]);

impl Chunk {
    #[inline(always)]
    pub fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        let mut rest = &self.0[1..];
        (0..self.0[0]).map(
            #[inline(always)]
            move |_| {
                let (target, mover) = (f32::from(rest[0]) / f32::from(u16::MAX), rest[1] & 1);
                let (first, after) = Change::read(&rest[2..]);
                let (second, after) = Change::read(after);
                rest = after;
                Sample { target, mover: mover.into(), changes: [first, second] }
            },
        )
    }
}

impl<'a> Change<'a> {
    #[inline(always)]
    fn read(words: &'a [u16]) -> (Self, &'a [u16]) {
        let (on, rest) = words[2..].split_at(words[0].into());
        let (off, rest) = rest.split_at(words[1].into());
        (Self { on, off }, rest)
    }
}

/// Packs positions into chunks.
pub struct ChunkWriter<'a> {
    map: &'a FeatureMap,
    chunks: Vec<Chunk>,
    /// The words of the last chunk that are taken.
    used: usize,
    /// Each colour's inputs in the last position of that chunk, and in the next.
    before: [Inputs; 2],
    now: [Inputs; 2],
    words: Vec<u16>,
}

#[derive(Clone)]
struct Inputs {
    list: Vec<u16>,
    /// How often each input is in the list, once that has been compared with the one before.
    counts: Vec<u16>,
}

impl<'a> ChunkWriter<'a> {
    pub fn new(map: &'a FeatureMap) -> Self {
        let none = [(); 2].map(|()| Inputs { list: Vec::new(), counts: vec![0; map.inputs()] });
        let (chunks, words) = Default::default();
        Self { map, chunks, used: WORDS, before: none.clone(), now: none, words }
    }

    /// Leaves out a position that has too many hundreds of pieces for one chunk.
    pub fn add(&mut self, position: &Position, target: f32) {
        let Self { map, before, now, words, .. } = self;
        let lists = now.each_mut().map(|inputs| &mut inputs.list);
        position.with_universal_board(|board| map.active_inputs(board, lists));
        words.clear();
        words.extend([(target * f32::from(u16::MAX) + 0.5) as u16, position.turn() as u16]);
        (0..2).for_each(|color| write_change(&mut before[color], &mut now[color], words));
        std::mem::swap(before, now);

        if self.used + words.len() > WORDS {
            words.truncate(2);
            for Inputs { list, .. } in before {
                words.extend([list.len() as u16, 0]);
                words.extend_from_slice(list);
            }
            if 1 + words.len() > WORDS {
                self.used = WORDS;
                return;
            }
            self.chunks.push(Chunk::zeroed());
            self.used = 1;
        }
        let Chunk(chunk) = self.chunks.last_mut().expect("there is a chunk with room");
        chunk[self.used..][..words.len()].copy_from_slice(words);
        chunk[0] += 1;
        self.used += words.len();
    }

    pub fn into_chunks(self) -> Vec<Chunk> {
        self.chunks
    }
}

/// Leaves `now` counted, and the counts of `before` zero. It has no branch, for none could be
/// predicted.
fn write_change(before: &mut Inputs, now: &mut Inputs, words: &mut Vec<u16>) {
    let start = words.len();
    words.resize(start + 2 + now.list.len() + before.list.len(), 0);
    let (room, unmatched, counts) =
        (&mut words[start + 2..], &mut before.counts[..], &mut now.counts[..]);
    let mut end = 0;
    for &input in &now.list {
        let left = unmatched[usize::from(input)];
        unmatched[usize::from(input)] = left.saturating_sub(1);
        counts[usize::from(input)] += 1;
        room[end] = input;
        end += usize::from(left == 0);
    }
    let on = end;
    for &input in &before.list {
        let left = unmatched[usize::from(input)];
        unmatched[usize::from(input)] = left.saturating_sub(1);
        room[end] = input;
        end += usize::from(left > 0);
    }
    (words[start], words[start + 1]) = (on as u16, (end - on) as u16);
    words.truncate(start + 2 + end);
}

/// Chunks in a file that has no name.
pub struct ChunkFile {
    file: RandomAccessFile,
    chunks: u64,
    positions: u64,
    checksum: crc32fast::Hasher,
}

impl ChunkFile {
    pub fn new(neighbour: &Path) -> io::Result<Self> {
        let file = RandomAccessFile::try_new(scratch_file(neighbour)?)?;
        Ok(Self { file, chunks: 0, positions: 0, checksum: crc32fast::Hasher::new() })
    }

    pub fn append(&mut self, chunks: &[Chunk]) -> io::Result<()> {
        let end = self.chunks * size_of::<Chunk>() as u64;
        self.chunks += chunks.len() as u64;
        self.positions += chunks.iter().map(|chunk| u64::from(chunk.0[0])).sum::<u64>();
        self.checksum.update(bytemuck::cast_slice(chunks));
        self.file.write_all_at(end, bytemuck::cast_slice(chunks))
    }

    pub fn read(&self, number: u64, chunk: &mut Chunk) -> io::Result<()> {
        self.file.read_exact_at(number * size_of::<Chunk>() as u64, bytemuck::bytes_of_mut(chunk))
    }

    pub fn chunks(&self) -> u64 {
        self.chunks
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn checksum(&self) -> u32 {
        self.checksum.clone().finalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::FeatureSet;
    use crate::position::testing::random_play;

    #[test]
    fn the_changes_in_a_chunk_add_up_to_each_positions_inputs() {
        for variant in ["shogi", "kyotoshogi"].map(|name| name.parse().unwrap()) {
            let map = FeatureMap::of(variant, FeatureSet::usual_for(variant));
            let mut writer = ChunkWriter::new(&map);
            random_play(variant, 1).take(300).for_each(|position| writer.add(&position, 0.25));

            let mut positions = random_play(variant, 1).take(300);
            for chunk in writer.into_chunks() {
                let mut counts = [vec![0; map.inputs()], vec![0; map.inputs()]];
                for Sample { target, mover, changes } in chunk.samples() {
                    let (position, mut lists) = (positions.next().unwrap(), [vec![], vec![]]);
                    position
                        .with_universal_board(|board| map.active_inputs(board, lists.each_mut()));
                    assert!(mover == position.turn() as usize && (target - 0.25).abs() < 1e-4);
                    for ((counts, change), list) in counts.iter_mut().zip(changes).zip(lists) {
                        change.on.iter().for_each(|&input| counts[usize::from(input)] += 1);
                        change.off.iter().for_each(|&input| counts[usize::from(input)] -= 1);
                        let mut rest = counts.clone();
                        list.iter().for_each(|&input| rest[usize::from(input)] -= 1);
                        assert!(rest.iter().all(|&count| count == 0), "{position:?}");
                    }
                }
            }
            assert!(positions.next().is_none());
        }
    }
}
