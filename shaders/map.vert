// One quad over the part of the viewport that the map covers.
precision highp float;

attribute vec2 corner; // 0 or 1, from the left and from the bottom

uniform vec4 clipBox;  // left, bottom, right, top
uniform vec4 indexBox; // the same in fractional grid indices

varying vec2 vPlace;

void main() {
#ifdef UNEVEN
  vPlace = corner;
#else
  vPlace = mix(indexBox.xy, indexBox.zw, corner);
#endif
  gl_Position = vec4(mix(clipBox.xy, clipBox.zw, corner), 0.0, 1.0);
}
