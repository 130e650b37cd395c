// Bands and isolines of a bilinear field. Values are in bands, so isolines lie on whole numbers.
precision highp float;

uniform sampler2D cells;   // the four corners of each grid cell, in one texel
uniform sampler2D palette; // one texel for each band
uniform vec2 cellCount;
uniform float bandCount;
uniform float lineRadius;  // device pixels

#ifdef UNEVEN
uniform sampler2D columns; // for each pixel: the fractional index, and its change per pixel
uniform sampler2D rows;
#else
uniform vec2 indexPerPixel;
#endif

varying vec2 vPlace;

void main() {
#ifdef UNEVEN
  vec4 column = texture2D(columns, vec2(vPlace.x, 0.5));
  vec4 row = texture2D(rows, vec2(vPlace.y, 0.5));
  vec2 index = vec2(column.x, row.x);
  vec2 indexPerPixel = vec2(column.y, row.y);
#else
  vec2 index = vPlace;
#endif
  vec2 cell = clamp(floor(index), vec2(0.0), cellCount - 1.0);
  vec2 within = index - cell;
  vec4 corners = texture2D(cells, (cell + 0.5) / cellCount);

  vec2 edges = mix(corners.xz, corners.yw, within.x);
  float value = mix(edges.x, edges.y, within.y);
  vec2 slope = vec2(mix(corners.y - corners.x, corners.w - corners.z, within.y), edges.y - edges.x);
  float perPixel = length(slope * indexPerPixel);

  // A plateau has no slope and so no isoline, even when it lies exactly on a level.
  float level = clamp(floor(value + 0.5), 1.0, bandCount - 1.0);
  float fromLine = (abs(value - level) + 1e-12) / max(perPixel, 1e-20);
  float line = clamp(lineRadius + 0.5 - fromLine, 0.0, 1.0);

  // Drivers disagree about NaN, so a missing cell holds a huge negative value instead.
  float present = step(-1e29, corners.x);
#ifdef FILLED
  vec3 band = texture2D(palette, vec2((floor(value) + 0.5) / bandCount, 0.5)).rgb;
  gl_FragColor = vec4(band * (1.0 - 0.35 * line), 1.0) * present;
#else
  vec4 ink = texture2D(palette, vec2((level + 0.5) / bandCount, 0.5));
  gl_FragColor = vec4(ink.rgb, 1.0) * (ink.a * line * present);
#endif
}
