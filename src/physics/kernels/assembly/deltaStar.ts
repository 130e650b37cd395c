// The steps of the Δ* solver around its sine transforms. Row lengths are multiples of 4.

/** Weighs three values 1, 10, 1. */
function compact(before: v128, middle: v128, after: v128): v128 {
  return f64x2.add(f64x2.add(before, f64x2.mul(f64x2.splat(10), middle)), after);
}

function acrossRows(at: usize, stride: usize): v128 {
  return compact(v128.load(at), v128.load(at + stride), v128.load(at + 2 * stride));
}

/** 144 times the compact nine-point average of `source`, for `rows` × `width` of its interior nodes. */
export function averageInterior(
  source: usize,
  sourceWidth: i32,
  rows: i32,
  width: i32,
  out: usize,
): void {
  const stride = (<usize>sourceWidth) << 3;
  const length = (<usize>width) << 3;
  for (let row = 0; row < rows; row++, source += stride) {
    let before = acrossRows(source, stride);
    for (let at = source; at < source + length; at += 16, out += 16) {
      const after = acrossRows(at + 16, stride);
      v128.store(out, compact(before, f64x2.shuffle(before, after, 1, 2), after));
      before = after;
    }
  }
}

/**
 * The sums and the differences of each row and its mirror image, `half` of each. A row is 2 · `half`
 * long, and its first `count` values are mirrored.
 */
export function foldRows(
  values: usize,
  rows: i32,
  count: i32,
  half: i32,
  sums: usize,
  differences: usize,
): void {
  const length = (<usize>half) << 3;
  for (let row = 0; row < rows; row++, values += 2 * length) {
    let mirror = values + ((<usize>(count - 2)) << 3);
    for (let at = values; at < values + length; at += 16, mirror -= 16) {
      const pair = v128.load(at);
      const opposite = v128.load(mirror);
      const mirrored = f64x2.shuffle(opposite, opposite, 1, 0);
      v128.store(sums, f64x2.add(pair, mirrored));
      v128.store(differences, f64x2.sub(pair, mirrored));
      sums += 16;
      differences += 16;
    }
  }
}

/** Solves in place a factored tridiagonal system down each column of `values`. */
export function sweepColumns(
  values: usize,
  lower: usize,
  upper: usize,
  inversePivot: usize,
  rows: i32,
  width: i32,
): void {
  const stride = width << 3;
  const end = rows * stride;
  for (let at = 0; at < end; at += 16) {
    let value = f64x2.mul(v128.load(values + at), v128.load(inversePivot + at));
    if (at >= stride)
      value = f64x2.sub(value, f64x2.mul(v128.load(lower + at), v128.load(values + at - stride)));
    v128.store(values + at, value);
  }
  for (let at = end - stride - 16; at >= 0; at -= 16) {
    const below = f64x2.mul(v128.load(upper + at), v128.load(values + at + stride));
    v128.store(values + at, f64x2.sub(v128.load(values + at), below));
  }
}
