import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import { expose } from 'comlink';
import { hasWebgl } from '../src/plot/gl/atlas.ts';
import { createPlotService } from '../src/plot/service.ts';

const isInFrame = typeof document !== 'undefined';

// Neither a worker nor a frame sees the page's fonts.
const { fonts } = isInFrame ? document : (self as unknown as FontFaceSource);
const faces = [
  new FontFace('Inter', `url(${latin})`, { weight: '100 900' }),
  new FontFace('Inter', `url(${greek})`, { weight: '100 900', unicodeRange: 'U+0370-03FF' }),
];
for (const face of faces) fonts.add(face);

const fontsLoaded = Promise.allSettled(faces.map((face) => face.load()));

// The page sends the port that its calls arrive on. A worker that cannot draw sends it back.
addEventListener('message', ({ origin, ports: [port] }) => {
  if (isInFrame && origin !== location.origin) return;
  if (isInFrame || hasWebgl()) expose(createPlotService(fontsLoaded), port);
  else postMessage(null, { transfer: [port] });
});
