// Places one quad over the part of the viewport that the map covers.
precision highp float;

attribute vec2 corner; // 0 or 1, from the left and from the bottom

uniform vec4 clipBox;  // the quad's left, bottom, right and top in clip space
uniform vec4 indexBox; // the same edges as fractional grid indices
uniform vec2 cellCount;
uniform vec2 indexPerPixel;
uniform float bandCount;
uniform float lineRadius; // device pixels

// This is the fractional grid index or, on an uneven grid, the position within the quad from 0 to 1.
varying vec2 vPlace;
// These two are constant. Software WebGL reads a varying much faster than a uniform.
varying vec4 vSteps; // the size of a cell in the texture, and the change of index across a pixel
varying vec3 vBands; // the last band, a band's width in the palette, and an isoline's reach in pixels

void main() {
#ifdef UNEVEN
  vPlace = corner;
#else
  vPlace = mix(indexBox.xy, indexBox.zw, corner);
#endif
  vSteps = vec4(1.0 / cellCount, indexPerPixel);
  vBands = vec3(bandCount - 1.0, 1.0 / bandCount, lineRadius + 0.5);
  gl_Position = vec4(mix(clipBox.xy, clipBox.zw, corner), 0.0, 1.0);
}
