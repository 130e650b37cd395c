// Places one quad around each capsule, which is a line segment with round ends, or a dot.
precision highp float;

attribute vec2 position; // device pixels from the viewport's top left corner
attribute vec4 capsule;  // the corner's offset along and across the segment, its length, its radius
attribute vec4 colour;

uniform vec2 toClip;     // the size of a device pixel in clip space

varying vec4 vCapsule;
varying vec4 vColour;

void main() {
  vCapsule = capsule;
  vColour = vec4(colour.rgb * colour.a, colour.a);
  gl_Position = vec4(position * toClip - sign(toClip), 0.0, 1.0);
}
