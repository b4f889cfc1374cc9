// How the level and the things in it are lit.

export const MOST_LIGHTS = 8;

export const LEVEL_CORNER = `
uniform mat4 projection; uniform mat3 turn; uniform vec3 origin;
layout(location = 0) in vec3 corner; layout(location = 1) in vec4 detail;
out vec3 place, local; flat out vec3 normal, facing; flat out int material;
void main() {
  place = origin + turn * corner; local = corner; normal = turn * detail.xyz; facing = detail.xyz;
  material = int(detail.w);
  gl_Position = vec4(place, 1) * projection;
}`;

export const LEVEL_PIXEL = `
uniform vec3 eye, heatCorner, heatSize; uniform vec2 heights; uniform float ceiling, haze, moves, heated, seconds;
uniform vec4 lightPlaces[${MOST_LIGHTS}]; uniform vec3 lightColours[${MOST_LIGHTS}]; uniform int lights;
uniform highp sampler3D heat;
in vec3 place, local; flat in vec3 normal, facing; flat in int material; out vec4 colour;
float grid(vec2 at) {
  vec2 width = fwidth(at), line = abs(fract(at - .5) - .5) / width;
  return (1. - min(min(line.x, line.y), 1.)) * (1. - smoothstep(.04, .25, max(width.x, width.y)));
}
vec3 ramp(float t) {
  vec3 cool = mix(vec3(.2, .1, .55), vec3(.9, .25, .42), smoothstep(.05, .45, t));
  return mix(mix(cool, vec3(1, .65, .15), smoothstep(.45, .75, t)), vec3(1, .97, .75), smoothstep(.75, 1., t));
}
void main() {
  vec3 lean = abs(facing);
  vec2 along = lean.z > .7 ? local.xy : lean.x > lean.y ? local.yz : local.xz;
  float lines = grid(along / 64. + .004), height = clamp((place.z - heights.x) / (heights.y - heights.x), 0., 1.);
  if (place.z > ceiling) discard;
  float floorness = smoothstep(.5, .8, normal.z), alpha = 1.;
  vec3 ground = mix(mix(vec3(.15, .25, .42), vec3(.23, .43, .53), min(height * 2., 1.)), vec3(.6, .66, .66), max(height * 2. - 1., 0.));
  vec3 wall = mix(vec3(.19, .23, .35), vec3(.34, .39, .52), height);
  vec3 base = mix(mix(wall, ground, floorness), vec3(.62, .46, .24), moves * .7);
  base = mix(base, vec3(dot(base, vec3(.22))), heated * .6);
  vec3 lit = base * (.78 + .34 * dot(normal, vec3(.52, .3, .8))) * (1. + lines * .22);
  for (int i = 0; i < lights; i++) {
    vec3 way = lightPlaces[i].xyz - place;
    float near = max(1. - length(way) / lightPlaces[i].w, 0.);
    lit += lightColours[i] * near * near * (.25 + .75 * max(dot(normal, normalize(way)), 0.));
  }
  float warmth = heated * texture(heat, (place + normal * 28. - heatCorner) / heatSize).r;
  lit = mix(lit, ramp(warmth), smoothstep(0., .3, warmth) * mix(.2, .92, floorness));
  float ripple = .5 + .5 * sin(place.x * .03 + seconds + 2. * sin(place.y * .025 + seconds * .7));
  if (material == 1) { lit = vec3(.15, .5, .9) + ripple * .06; alpha = .35; }
  if (material == 2) { lit = vec3(.4, .8, .15) + ripple * .06; alpha = .5; }
  if (material == 3) lit = mix(vec3(.7, .15, .05), vec3(.95, .42, .1), ripple) * (1. - heated * .7);
  if (material == 4) { lit = vec3(.3, 1, .75); alpha = .3; }
  if (material == 5) { lit = vec3(.7, .45, 1); alpha = .35; }
  colour = vec4(mix(vec3(.04, .05, .08), lit, exp(-distance(place, eye) * haze)), 1) * alpha;
}`;

export const THING_CORNER = `
uniform mat4 projection;
layout(location = 0) in vec3 corner; layout(location = 1) in vec4 detail; out vec4 tint;
void main() { tint = detail; gl_Position = vec4(corner, 1) * projection; }`;

export const THING_PIXEL = `
uniform float strength; in vec4 tint; out vec4 colour;
void main() { colour = vec4(tint.rgb, 1) * tint.a * strength; }`;
