#version 330 core

// Shows one patch (gpu/display/patch_math.h), whoever filled its texture.

uniform sampler2D texels;
uniform vec2 texelCount;   // The patch's; the texture may be larger.
uniform vec2 corner;       // The patch's top left, in window coordinates.
uniform vec2 texelsPerPixel;
uniform vec2 contrast;     // The values that show as black and as white. A difference is amplified by it, too.
uniform bool profiled;
uniform sampler3D profile; // To sRGB, indexed by square roots, so that shadows get more entries.
uniform float checkerSide;
uniform vec2 checkerGreys;

out vec4 shown;

// Blends two texels only in a pixel that their common edge runs through, so that they stay crisp and equally wide.
vec4 crispTexel(vec2 position) {
    vec2 edge = round(position);
    position = edge + clamp((position - edge) / min(texelsPerPixel, 1.0), -0.5, 0.5);
    return textureLod(texels, clamp(position, vec2(0.5), texelCount - 0.5) / vec2(textureSize(texels, 0)), 0.0);
}

vec3 toSrgb(vec3 colour) {
    float side = float(textureSize(profile, 0).x);
    return textureLod(profile, (sqrt(colour) * (side - 1.0) + 0.5) / side, 0.0).rgb;
}

void main() {
    vec2 pixel = (gl_FragCoord.xy - corner) * vec2(1.0, -1.0);
    vec4 texel = crispTexel(pixel * texelsPerPixel);
    vec3 colour = clamp((texel.rgb / max(texel.a, 1e-6) - contrast.x) / (contrast.y - contrast.x), 0.0, 1.0);
    if (profiled) colour = toSrgb(colour);

    ivec2 square = ivec2(gl_FragCoord.xy / checkerSide);
    float checker = ((square.x + square.y) & 1) == 0 ? checkerGreys.x : checkerGreys.y;
    shown = vec4(mix(vec3(checker), colour, clamp(texel.a, 0.0, 1.0)), 1.0);
}
