// Boxes around a dense trace, each a few pixel columns wide.
precision highp float;

attribute vec2 position; // device pixels from the viewport's top left corner

uniform vec2 toClip;     // clip space per device pixel
uniform float columns;   // in the texture of spans
uniform vec4 colour;     // premultiplied
uniform float fringe;    // the share of a column that the pen's outermost edge covers

varying vec3 vPlace;     // in the texture; y; the fringe
varying vec4 vColour;

void main() {
  vPlace = vec3(position.x / columns, position.y, fringe);
  vColour = colour;
  gl_Position = vec4(position * toClip - sign(toClip), 0.0, 1.0);
}
