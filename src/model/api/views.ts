import { Type, type Static } from 'typebox';
import { graphLayoutSettingsSchema } from '../graphs/settings.ts';
import {
  MAX_THUMBNAIL_LENGTH,
  MAX_VIEW_CARDS,
  MAX_VIEW_NAME_LENGTH,
  MAX_VIEW_QUERY_LENGTH,
} from '../viewRules.ts';
import { nullable, text, timestamp } from './fields.ts';

const keys = (options: Type.TArrayOptions): Type.TArray<Type.TString> =>
  Type.Array(text(MAX_VIEW_QUERY_LENGTH), { maxItems: MAX_VIEW_CARDS, ...options });

const layoutSchema = Type.Object({
  cards: keys({ description: 'The keys of the graphs that are shown, in their order.' }),
  tall_cards: keys({ description: 'The cards that take two rows.', default: [] }),
  columns: graphLayoutSettingsSchema.properties.columns,
  aspect_ratio: {
    ...graphLayoutSettingsSchema.properties.cellAspectRatio,
    description: 'From 1 to 6, a plot is 16/5, 16/7, 16/9, 16/11 or 16/13 wide, or square.',
  } as Type.TInteger,
});
export type ViewLayout = Static<typeof layoutSchema>;

export const newViewSchema = Type.Object({
  name: text(MAX_VIEW_NAME_LENGTH),
  query: text(MAX_VIEW_QUERY_LENGTH, {
    description: "The query of the Graphs page's address, without `?`. It is stored as it is.",
  }),
  layout: layoutSchema,
  thumbnail: Type.Optional(
    nullable(Type.String({ maxLength: MAX_THUMBNAIL_LENGTH, description: 'A JPEG, as base64.' })),
  ),
});
export type NewView = Static<typeof newViewSchema>;

export const viewChangesSchema = Type.Partial(newViewSchema);
export type ViewChanges = Static<typeof viewChangesSchema>;

const sources = (description: string) =>
  Type.Array(
    Type.Object({
      id: Type.String(),
      name: Type.String({ description: 'The name that it had when the view was saved.' }),
      deleted: Type.Boolean(),
    }),
    { description },
  );

export const savedViewSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  shared: Type.Boolean({ description: 'The view is in the workspace. Otherwise it is personal.' }),
  updated_at: timestamp,
  query: Type.String(),
  layout: layoutSchema,
  files: sources('The files that the query selects.'),
  custom_graphs: sources('The custom graphs among the cards and on the wall.'),
  has_thumbnail: Type.Boolean(),
});
export type SavedView = Static<typeof savedViewSchema>;

const shotSchema = Type.Union([
  Type.Object({ id: Type.String(), original_name: Type.String() }),
  Type.Null(),
]);

export const neighboursSchema = Type.Object({ previous: shotSchema, next: shotSchema });
export type Neighbours = Static<typeof neighboursSchema>;
