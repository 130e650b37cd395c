import { Type, type Static } from 'typebox';

export const MAX_CURSORS = 100;

const number = (description: string): Type.TUnsafe<number | null> =>
  Type.Unsafe<number | null>({ type: ['number', 'null'], description });

const time = Type.Optional(
  Type.Number({
    description: "A profile's frame is the nearest to this time. By default it is the first.",
  }),
);

export const statisticsQuerySchema = Type.Object({
  x_min: Type.Optional(Type.Number({ description: 'The start of the window along x.' })),
  x_max: Type.Optional(Type.Number({ description: 'Its end.' })),
  time,
});
export type StatisticsQuery = Static<typeof statisticsQuerySchema>;

export const valuesQuerySchema = Type.Object({
  at: Type.Array(Type.Number(), {
    minItems: 1,
    maxItems: MAX_CURSORS,
    description: 'A place along x. Repeat the parameter for several.',
  }),
  time,
});
export type ValuesQuery = Static<typeof valuesQuerySchema>;

const axis = Type.Object({
  unit: Type.String(),
  assumed: Type.Boolean({ description: 'The file does not state the unit.' }),
  label: Type.Optional(Type.String()),
});

const heading = {
  x: axis,
  y: axis,
  time: number("The time of a profile's frame."),
};

const seriesStatisticsSchema = Type.Object({
  count: Type.Integer({ description: 'The samples in the window that have a value.' }),
  mean: number('Σwy / Σw, with the weights w of the trapezoidal rule.'),
  rms: number('√(Σwy² / Σw).'),
  slope: number('The slope of the least-squares line with the same weights.'),
  min: number('The least sample.'),
  max: number('The greatest sample.'),
  x_at_min: number('The first place where the least sample occurs.'),
  x_at_max: number('The first place where the greatest sample occurs.'),
});
export type Statistics = Static<typeof seriesStatisticsSchema>;

export const graphStatisticsSchema = Type.Object({
  ...heading,
  series: Type.Array(Type.Object({ name: Type.String(), ...seriesStatisticsSchema.properties })),
});
export type GraphStatistics = Static<typeof graphStatisticsSchema>;

export const graphValuesSchema = Type.Object({
  ...heading,
  series: Type.Array(
    Type.Object({
      name: Type.String(),
      values: Type.Array(number('Null in a gap, beyond the ends, or where there are several.')),
    }),
  ),
});
export type GraphValues = Static<typeof graphValuesSchema>;
