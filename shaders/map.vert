// One quad over the part of the viewport that the map covers.
precision highp float;

attribute vec2 corner; // 0 or 1, from the left and from the bottom

uniform vec4 clipBox;  // left, bottom, right, top
uniform vec4 indexBox; // the same in fractional grid indices
uniform vec2 cellCount;
uniform vec2 indexPerPixel;
uniform float bandCount;
uniform float lineRadius; // device pixels

varying vec2 vPlace;
// Constants. Software WebGL reads a varying much faster than a uniform.
varying vec4 vSteps;
varying vec3 vBands;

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
