/** Solves a small dense system by elimination with pivoting. A singular one gives non-finite values. */
export function solveDense(
  matrix: readonly ArrayLike<number>[],
  rhs: ArrayLike<number>,
): Float64Array {
  const n = rhs.length;
  const rows = matrix.map((values, i) => {
    const row = new Float64Array(n + 1);
    row.set(values);
    row[n] = rhs[i];
    return row;
  });
  for (let k = 0; k < n; k++) {
    let best = k;
    for (let i = k + 1; i < n; i++) if (Math.abs(rows[i][k]) > Math.abs(rows[best][k])) best = i;
    const pivot = rows[best];
    rows[best] = rows[k];
    rows[k] = pivot;
    for (let i = k + 1; i < n; i++) {
      const row = rows[i];
      const factor = row[k] / pivot[k];
      for (let j = k; j <= n; j++) row[j] -= factor * pivot[j];
    }
  }
  const x = new Float64Array(n);
  for (let i = n - 1; i >= 0; i--) {
    let sum = rows[i][n];
    for (let j = i + 1; j < n; j++) sum -= rows[i][j] * x[j];
    x[i] = sum / rows[i][i];
  }
  return x;
}

/** Σ a[fromA + k] · b[fromB + k], in two running sums so that neither waits for the other. */
function partialDot(
  a: Float64Array,
  fromA: number,
  b: Float64Array,
  fromB: number,
  count: number,
): number {
  let even = count & 1 ? a[fromA + count - 1] * b[fromB + count - 1] : 0;
  let odd = 0;
  for (let k = 1; k < count; k += 2) {
    even += a[fromA + k - 1] * b[fromB + k - 1];
    odd += a[fromA + k] * b[fromB + k];
  }
  return even + odd;
}

/**
 * The factors of a symmetric n×n matrix A = L Lᵀ in one array, L below the diagonal and Lᵀ above it,
 * or nothing if A is not positive definite.
 */
export function choleskyFactor(matrix: Float64Array, n: number): Float64Array | undefined {
  const factors = new Float64Array(n * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const rest = matrix[i * n + j] - partialDot(factors, i * n, factors, j * n, j);
      if (j < i) factors[i * n + j] = factors[j * n + i] = rest / factors[j * n + j];
      else if (rest > 0) factors[i * n + i] = Math.sqrt(rest);
      else return undefined;
    }
  }
  return factors;
}

/** Overwrites `x`, the right-hand side, with the solution of L Lᵀ x = rhs. */
export function choleskySolve(factors: Float64Array, x: Float64Array): void {
  const n = x.length;
  for (let i = 0; i < n; i++)
    x[i] = (x[i] - partialDot(factors, i * n, x, 0, i)) / factors[i * n + i];
  for (let i = n - 1; i >= 0; i--) {
    x[i] = (x[i] - partialDot(factors, i * n + i + 1, x, i + 1, n - i - 1)) / factors[i * n + i];
  }
}
