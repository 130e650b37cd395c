// Dense products in f64x2. Arguments are byte addresses, and row lengths are multiples of 4.
// Tables are stored as f32, since reading them is what takes the time; all arithmetic is f64.

function lowPair(four: v128): v128 {
  return f64x2.promote_low_f32x4(four);
}

function highPair(four: v128): v128 {
  return f64x2.promote_low_f32x4(f32x4.shuffle(four, four, 2, 3, 2, 3));
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

function dotFour(address: usize, low: v128, high: v128): v128 {
  const four = v128.load(address);
  return addProduct(f64x2.mul(low, lowPair(four)), high, highPair(four));
}

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** out = Σₖ weights[k] · table[indices[k]], in the first `columns`. That and `count` are multiples of 4. */
export function combineRows(
  table: usize,
  width: i32,
  columns: i32,
  indices: usize,
  weights: usize,
  count: i32,
  out: usize,
): void {
  const stride = (<usize>width) << 2;
  const length = (<usize>columns) << 2;
  memory.fill(out, 0, 2 * length);
  for (let k = 0; k < count; k += 4, indices += 16, weights += 32) {
    const row0 = table + load<u32>(indices) * stride;
    const row1 = table + load<u32>(indices, 4) * stride;
    const row2 = table + load<u32>(indices, 8) * stride;
    const row3 = table + load<u32>(indices, 12) * stride;
    const w0 = v128.load64_splat(weights);
    const w1 = v128.load64_splat(weights, 8);
    const w2 = v128.load64_splat(weights, 16);
    const w3 = v128.load64_splat(weights, 24);
    for (let at: usize = 0, to = out; at < length; at += 16, to += 32) {
      const a = v128.load(row0 + at);
      const b = v128.load(row1 + at);
      const c = v128.load(row2 + at);
      const d = v128.load(row3 + at);
      const low0 = addProduct(f64x2.mul(w0, lowPair(a)), w1, lowPair(b));
      const low1 = addProduct(f64x2.mul(w2, lowPair(c)), w3, lowPair(d));
      const high0 = addProduct(f64x2.mul(w0, highPair(a)), w1, highPair(b));
      const high1 = addProduct(f64x2.mul(w2, highPair(c)), w3, highPair(d));
      v128.store(to, f64x2.add(v128.load(to), f64x2.add(low0, low1)));
      v128.store(to, f64x2.add(v128.load(to, 16), f64x2.add(high0, high1)), 16);
    }
  }
}

/** out[k] = table[indices[k]] · vector. `count` is a multiple of 4. */
export function dotRows(
  table: usize,
  width: i32,
  indices: usize,
  vector: usize,
  count: i32,
  out: usize,
): void {
  const stride = (<usize>width) << 2;
  for (let k = 0; k < count; k += 4, indices += 16, out += 32) {
    const row0 = table + load<u32>(indices) * stride;
    const row1 = table + load<u32>(indices, 4) * stride;
    const row2 = table + load<u32>(indices, 8) * stride;
    const row3 = table + load<u32>(indices, 12) * stride;
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let at: usize = 0, from = vector; at < stride; at += 16, from += 32) {
      const low = v128.load(from);
      const high = v128.load(from, 16);
      sum0 = f64x2.add(sum0, dotFour(row0 + at, low, high));
      sum1 = f64x2.add(sum1, dotFour(row1 + at, low, high));
      sum2 = f64x2.add(sum2, dotFour(row2 + at, low, high));
      sum3 = f64x2.add(sum3, dotFour(row3 + at, low, high));
    }
    store<f64>(out, total(sum0));
    store<f64>(out, total(sum1), 8);
    store<f64>(out, total(sum2), 16);
    store<f64>(out, total(sum3), 24);
  }
}

/** out = left · square, for `rows` × `width` and `width` × `width`, in 4×4 blocks held in registers. */
export function multiply(left: usize, square: usize, rows: i32, width: i32, out: usize): void {
  const stride = (<usize>width) << 3;
  for (let row = 0; row < rows; row += 4, left += 4 * stride, out += 4 * stride) {
    for (let column: usize = 0; column < stride; column += 32) {
      const zero = f64x2.splat(0);
      let low0 = zero,
        low1 = zero,
        low2 = zero,
        low3 = zero;
      let high0 = zero,
        high1 = zero,
        high2 = zero,
        high3 = zero;
      let right = square + column;
      for (let at = left; at < left + stride; at += 8, right += stride) {
        const low = v128.load(right);
        const high = v128.load(right, 16);
        let factor = v128.load64_splat(at);
        low0 = addProduct(low0, factor, low);
        high0 = addProduct(high0, factor, high);
        factor = v128.load64_splat(at + stride);
        low1 = addProduct(low1, factor, low);
        high1 = addProduct(high1, factor, high);
        factor = v128.load64_splat(at + 2 * stride);
        low2 = addProduct(low2, factor, low);
        high2 = addProduct(high2, factor, high);
        factor = v128.load64_splat(at + 3 * stride);
        low3 = addProduct(low3, factor, low);
        high3 = addProduct(high3, factor, high);
      }
      const block = out + column;
      v128.store(block, low0);
      v128.store(block, high0, 16);
      v128.store(block + stride, low1);
      v128.store(block + stride, high1, 16);
      v128.store(block + 2 * stride, low2);
      v128.store(block + 2 * stride, high2, 16);
      v128.store(block + 3 * stride, low3);
      v128.store(block + 3 * stride, high3, 16);
    }
  }
}
