// Places the boxes that cover a dense trace. Each is a few pixel columns wide.
precision highp float;

attribute vec2 position; // device pixels from the viewport's top left corner

uniform vec2 toClip;     // the size of a device pixel in clip space
uniform float columns;   // the width of the texture of spans
uniform vec4 colour;     // premultiplied by its alpha
uniform float fringe;    // the share of a column that the stroke's outermost edge covers

varying vec3 vSpan;      // the column as a texture coordinate, y in pixels, and the fringe
varying vec4 vColour;

void main() {
  vSpan = vec3(position.x / columns, position.y, fringe);
  vColour = colour;
  gl_Position = vec4(position * toClip - sign(toClip), 0.0, 1.0);
}
