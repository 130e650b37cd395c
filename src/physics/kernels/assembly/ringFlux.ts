const MU0: f64 = 4e-7 * Math.PI;

/**
 * Adds to `out` the flux [Wb/rad] at `count` points (an even number) of a ring at (r, z).
 *
 * With a₀ and b₀ the greatest and least distance to the ring, and cₙ = (aₙ₋₁ − bₙ₋₁)/2 along their
 * arithmetic-geometric mean, the usual form in K and E becomes ψ = (μ₀I/8) Σ 2ⁿcₙ² / a∞, which has
 * no logarithm and does not cancel far from the ring. b₀ is at least `core`.
 */
export function addRingFlux(
  pointsR: usize,
  pointsZ: usize,
  count: i32,
  r: f64,
  z: f64,
  core: f64,
  current: f64,
  out: usize,
): void {
  const half = f64x2.splat(0.5);
  const tolerance = f64x2.splat(1e-5);
  const ringR = f64x2.splat(r);
  const ringZ = f64x2.splat(z);
  const coreSquared = f64x2.splat(core * core);
  const fourR = f64x2.splat(4 * r);
  const factor = f64x2.splat((MU0 / 8) * current);
  for (let at: usize = 0; at < (<usize>count) << 3; at += 16) {
    const pointR = v128.load(pointsR + at);
    const dr = f64x2.sub(pointR, ringR);
    const dz = f64x2.sub(v128.load(pointsZ + at), ringZ);
    const least = f64x2.pmax(f64x2.add(f64x2.mul(dr, dr), f64x2.mul(dz, dz)), coreSquared);
    let a = f64x2.sqrt(f64x2.add(least, f64x2.mul(fourR, pointR)));
    let b = f64x2.sqrt(least);
    let power = f64x2.splat(2);
    let sum = f64x2.splat(0);
    while (true) {
      const c = f64x2.mul(half, f64x2.sub(a, b));
      const product = f64x2.mul(a, b);
      sum = f64x2.add(sum, f64x2.mul(power, f64x2.mul(c, c)));
      a = f64x2.mul(half, f64x2.add(a, b));
      if (!v128.any_true(f64x2.gt(c, f64x2.mul(tolerance, a)))) break;
      b = f64x2.sqrt(product);
      power = f64x2.add(power, power);
    }
    v128.store(out + at, f64x2.add(v128.load(out + at), f64x2.div(f64x2.mul(factor, sum), a)));
  }
}
