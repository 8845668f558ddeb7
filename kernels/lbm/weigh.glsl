// The momentum that a solid took from the links that it cuts, in a step from the state that is read. It is counted in
// the wall's frame (Wen et al. 2014). An element sums every `stride`th slot.
#include "lbm/lattice.glsl"
#include "lbm/walls.glsl"

PARAM(int, owner);
PARAM(int, stride);
PARAM(vec3, pivot);
OUTPUT(vec4, forces);
OUTPUT(vec4, torques);

FUNC void run(int element) {
    vec3 force = vec3(real(0));
    vec3 torque = vec3(real(0));
    for (int slot = element; slot < slotCount; slot += stride) {
        Links links = linksIn(slot);
        ivec3 cell = cellAt(links.notes.y);
        Populations own = populationsOf(momentsAt(cell));
        for (int link = 0; link < 2 * pairCount && !isPinned(links); ++link) {
            if (wayCodeOf(links, link) != 0 && ownerOf(links, link) == owner) {
                vec2 leaving = pairOf(own, link / 2);
                vec2 arriving = arrivals(links, link / 2, cell, own);
                vec2 crossing = (link & 1) == 0 ? vec2(leaving.x, arriving.y) : vec2(leaving.y, arriving.x);
                vec3 foot = footOf(links, link, cell);
                vec3 given = (crossing.x + crossing.y) * vec3((1 - 2 * (link & 1)) * offsetOf(link / 2)) -
                             (crossing.x - crossing.y) * ownerVelocity(owner, foot);
                // A cell is driven as if it reached halfway along each link, and the fluid reaches to the wall.
                given += (wayOf(wayCodeOf(links, link)) - real(0.5)) / real(link < 6 ? 3 : 6) * vec3(drive);
                force += given;
                torque += cross(foot - pivot, given);
            }
        }
    }
    store(forces, element, vec4(force, real(0)));
    store(torques, element, vec4(torque, real(0)));
}
