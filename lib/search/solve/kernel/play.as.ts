// A move as the search lists it. A pass has no tiles and no squares.

@unmanaged
export class Play {
  /** The tiles placed, a byte each, the last in the lowest. */
  tiles: u64;
  /** The lane's positions that it fills. */
  squares: u32;
  score: i16;
  lane: u8;
  /** The part of its hand's rack that it uses. */
  part: u8;
}

export const PLAY_BYTES = 16;

export function playAt(address: usize): Play {
  return changetype<Play>(address);
}

/** Tells moves of one position apart, nearly always. Never 0. */
export function nameOf(play: Play): i32 {
  const place = <u64> (play.squares << 6 | play.lane) * 0xbf58476d1ce4e5b9;
  return max(1, <i32> ((play.tiles + place) * 0x9e3779b97f4a7c15 >> 48));
}
