import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import { expose } from 'comlink';
import { createPlotService } from '../src/plot/service.ts';

// A worker does not see the page's fonts.
const { fonts } = self as unknown as FontFaceSource;
const faces = [
  new FontFace('Inter', `url(${latin})`, { weight: '100 900' }),
  new FontFace('Inter', `url(${greek})`, { weight: '100 900', unicodeRange: 'U+0370-03FF' }),
];
for (const face of faces) fonts.add(face);

expose(createPlotService(Promise.allSettled(faces.map((face) => face.load()))));
