// Draws the bands and isolines of a bilinear map. Values are measured in bands, so that isolines
// lie on whole numbers.
precision highp float;

// A sampler is lowp by default, and iOS would then round the floats that it reads.
uniform highp sampler2D cells; // for each grid cell, the terms of a + b·u + c·v + d·u·v
uniform sampler2D palette;     // one texel for each band
#ifdef UNEVEN
uniform highp sampler2D columns; // for each pixel: the fractional index, and its change per pixel
uniform highp sampler2D rows;
#endif

// map.vert describes these.
varying vec2 vPlace;
varying vec4 vSteps;
varying vec3 vBands;

void main() {
#ifdef UNEVEN
  vec4 column = texture2D(columns, vec2(vPlace.x, 0.5));
  vec4 row = texture2D(rows, vec2(vPlace.y, 0.5));
  vec2 index = vec2(column.x, row.x);
  vec2 indexPerPixel = vec2(column.y, row.y);
#else
  vec2 index = vPlace;
  vec2 indexPerPixel = vSteps.zw;
#endif
  float lastBand = vBands.x;
  float perBand = vBands.y;
  float lineReach = vBands.z;

  vec2 cell = floor(index);
  vec2 within = index - cell;
  vec4 terms = texture2D(cells, (cell + 0.5) * vSteps.xy);
  vec2 slope = terms.yz + terms.w * within.yx;
  float value = terms.x + terms.y * within.x + slope.y * within.y;
  slope *= indexPerPixel;

  // A plateau has no slope and so no isoline, even when it lies exactly on a level.
  float level = clamp(floor(value + 0.5), 1.0, lastBand);
  // The distance to the nearest isoline, in pixels, is the difference in value over the slope.
  float fromLine = (abs(value - level) + 1e-12) * inversesqrt(dot(slope, slope) + 1e-30);
  float line = clamp(lineReach - fromLine, 0.0, 1.0);

#ifdef FILLED
  float fraction = (clamp(floor(value), 0.0, lastBand) + 0.5) * perBand;
#ifdef JET
  // The jet scale is three trapezoids. Without a graphics card, computing them in place of a
  // texture fetch saves a third of the time of a frame.
  vec3 band = clamp(1.5 - abs(4.0 * fraction - vec3(3.0, 2.0, 1.0)), 0.0, 1.0);
#else
  vec3 band = texture2D(palette, vec2(fraction, 0.5)).rgb;
#endif
  gl_FragColor = vec4(band * (1.0 - 0.35 * line), 1.0);
#else
  vec4 lineColour = texture2D(palette, vec2((level + 0.5) * perBand, 0.5));
  gl_FragColor = vec4(lineColour.rgb, 1.0) * (lineColour.a * line);
#endif
#ifdef GAPS
  // Drivers disagree about NaN, so a missing cell holds a huge negative value instead.
  gl_FragColor *= step(-1e29, terms.x);
#endif
}
