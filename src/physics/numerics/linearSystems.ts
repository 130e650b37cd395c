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

/** The lower factor L of a symmetric n×n matrix A = L Lᵀ, or nothing if A is not positive definite. */
export function choleskyFactor(matrix: Float64Array, n: number): Float64Array | undefined {
  const lower = new Float64Array(n * n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = matrix[i * n + j];
      for (let k = 0; k < j; k++) sum -= lower[i * n + k] * lower[j * n + k];
      if (j < i) lower[i * n + j] = sum / lower[j * n + j];
      else if (sum > 0) lower[i * n + i] = Math.sqrt(sum);
      else return undefined;
    }
  }
  return lower;
}

/** Overwrites `x`, the right-hand side, with the solution of L Lᵀ x = rhs. */
export function choleskySolve(lower: Float64Array, x: Float64Array): void {
  const n = x.length;
  for (let i = 0; i < n; i++) {
    let sum = x[i];
    for (let k = 0; k < i; k++) sum -= lower[i * n + k] * x[k];
    x[i] = sum / lower[i * n + i];
  }
  for (let i = n - 1; i >= 0; i--) {
    const value = x[i] / lower[i * n + i];
    x[i] = value;
    for (let k = 0; k < i; k++) x[k] -= lower[i * n + k] * value;
  }
}
