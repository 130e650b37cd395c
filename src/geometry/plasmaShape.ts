/** The shape of a plasma's boundary. Its lengths are in mm in a drawing, and in m everywhere else. */
export interface PlasmaShape {
  /** The middle of the boundary. */
  R: number;
  Z: number;
  /** The minor radius. */
  a: number;
  upperElongation: number;
  lowerElongation: number;
  upperTriangularity: number;
  lowerTriangularity: number;
  /** A half with a severity above 0 ends in an X-point. */
  upperXPointSeverity: number;
  lowerXPointSeverity: number;
}

/** A shape whose halves have the same elongation κ and triangularity δ. */
export const evenShape = (
  place: Pick<PlasmaShape, 'R' | 'Z' | 'a'>,
  kappa: number,
  delta: number,
  xPoints: 'none' | 'lower' | 'upper' | 'both' = 'none',
): PlasmaShape => ({
  ...place,
  upperElongation: kappa,
  lowerElongation: kappa,
  upperTriangularity: delta,
  lowerTriangularity: delta,
  upperXPointSeverity: Number(xPoints === 'upper' || xPoints === 'both'),
  lowerXPointSeverity: Number(xPoints === 'lower' || xPoints === 'both'),
});
