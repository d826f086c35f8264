"""The same throws in other engines, which need the `peers` extra.

`python -m benchmarks.peers` throws, in PyBullet, each scene of scenes.json that has no figures yet.
"""

import json
from itertools import product

import numpy as np
import pymunk

from benchmarks.scenes import RECORD, Scene, figures, recorded
from diedrop.physics.bodies import ORIENTATION, POSITION, SPIN, VELOCITY
from diedrop.physics.resting import lay, read
from diedrop.physics.tray import GRAVITY, WALL_THICKNESS
from diedrop.physics.world import World
from diedrop.solids import solid

CM = 0.1  # Bullet's tolerances suit bodies about one unit across
GRAMS = 4.5
STILL = 5.0, 0.5  # mm/s and radians a second
LOOK_EVERY, GIVE_UP = 0.02, 3.0


def starts(scene, throws):
    """States (throws, dice, STATE) as the hand opens."""
    lying = scene.placed(throws)
    thrown = scene.hand.start(scene.tray, throws, np.random.default_rng(1))
    return np.concatenate([thrown, lay(lying, scene.tray, lying.in_tray)], axis=1).T.astype(float)


def moments(form):
    """The moments of inertia about a solid's own axes, per unit of mass, by counting points inside it."""
    points = np.random.default_rng(0).uniform(-form.radius, form.radius, (400_000, 3))
    squares = np.mean(points[(points @ form.normals.T).max(axis=1) < form.inradius] ** 2, axis=0)
    return squares.sum() - squares


class Bullet:
    """A d6 is a box; the other dice are convex hulls."""

    def __init__(self, scene, hertz=1000):
        import pybullet

        self.bullet, self.scene, self.steps = pybullet, scene, round(LOOK_EVERY * hertz)
        if not pybullet.isConnected():
            pybullet.connect(pybullet.DIRECT)
        pybullet.resetSimulation()
        pybullet.setGravity(0, 0, -GRAVITY * CM)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / hertz,
            numSolverIterations=20,
            restitutionVelocityThreshold=8,
            enableConeFriction=1,
            useSplitImpulse=1,
            splitImpulsePenetrationThreshold=-1e-4,
        )
        self.add(self.box(10_000, 10_000, 100), (0, 0, -50))
        outside = np.add(scene.tray.inside, 2 * WALL_THICKNESS)
        for axis, side in product((0, 1), (-1, 1)):
            size, centre = [*outside, scene.wall], [0, 0, scene.wall / 2]
            size[axis], centre[axis] = WALL_THICKNESS, side * (outside[axis] - WALL_THICKNESS) / 2
            self.add(self.box(*size), centre)
        form, edge = solid(scene.die), scene.tray.die_size
        if scene.die == "d6":
            shape, inertia = self.box(edge, edge, edge), np.full(3, 1 / 6)
        else:
            shape = pybullet.createCollisionShape(pybullet.GEOM_MESH, vertices=form.corners * edge * CM)
            inertia = moments(form)
        turning = {"localInertiaDiagonal": inertia * GRAMS * (edge * CM) ** 2}
        self.dice = [self.add(shape, (0, 0, 100), GRAMS, **turning) for _ in range(scene.dice + bool(scene.lying))]

    def box(self, *size):
        return self.bullet.createCollisionShape(self.bullet.GEOM_BOX, halfExtents=np.multiply(size, CM / 2))

    def add(self, shape, centre, mass=0, **more):
        body = self.bullet.createMultiBody(
            mass, shape, basePosition=np.multiply(centre, CM), useMaximalCoordinates=True
        )
        surface = {"restitution": self.scene.bounce**0.5, "lateralFriction": self.scene.friction**0.5}  # multiplied
        self.bullet.changeDynamics(body, -1, mass=mass, linearDamping=0, angularDamping=0, **surface, **more)
        return body

    def settle(self, start):
        """Throws from a start, which it overwrites with the final places and orientations. Returns the seconds."""
        bullet = self.bullet
        for body, die in zip(self.dice, start, strict=True):
            bullet.resetBasePositionAndOrientation(body, die[POSITION] * CM, die[ORIENTATION][[1, 2, 3, 0]])
            bullet.resetBaseVelocity(body, die[VELOCITY] * CM, die[SPIN])
        seconds, moving = 0.0, True
        while moving and seconds < GIVE_UP:
            for _ in range(self.steps):
                bullet.stepSimulation()
            seconds += LOOK_EVERY
            speed, spin = np.abs([bullet.getBaseVelocity(body) for body in self.dice]).max(axis=(0, 2))
            moving = speed >= STILL[0] * CM or spin >= STILL[1]
        for body, die in zip(self.dice, start, strict=True):
            place, (x, y, z, w) = bullet.getBasePositionAndOrientation(body)
            die[POSITION], die[ORIENTATION] = np.divide(place, CM), (w, x, y, z)
        return seconds

    def throw(self, throws):
        scene, states = self.scene, starts(self.scene, throws)
        seconds = np.array([self.settle(state) for state in states])
        out = (np.abs(states[..., :2]) > np.divide(scene.tray.inside, 2)).any(axis=2)
        kind = scene.hand.kind + scene.placed(1).kind
        dice = World(np.ascontiguousarray(states.T, np.float32), kind, 0, scene.tray).dice
        return read(dice, kind, out.T, seconds, scene.tray)


def plain_pymunk(scene, throws):
    """The obvious loop: a space for each throw, squares that slide on pivot-joint friction, and no height."""
    half_width, half_length = np.divide(scene.tray.inside, 2) + WALL_THICKNESS
    corners = [(x * half_width, y * half_length) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    edge, random, places = scene.tray.die_size, np.random.default_rng(1), []
    for start in starts(scene, throws):
        space = pymunk.Space()
        floor = space.static_body
        shapes = [pymunk.Segment(floor, corners[side - 1], corners[side], WALL_THICKNESS) for side in range(4)]
        dice = [pymunk.Body(1, edge**2 / 6) for _ in start]
        space.add(*dice)
        for body, die, kick in zip(dice, start, random.normal(0, 550, (len(start), 2)).tolist(), strict=True):
            body.position, body.velocity, body.angular_velocity = (die[0], die[1]), kick, die[SPIN][2]
            shapes.append(pymunk.Poly.create_box(body, (edge, edge)))
            slide, twist = pymunk.PivotJoint(floor, body, (0, 0), (0, 0)), pymunk.GearJoint(floor, body, 0, 1)
            slide.max_bias = twist.max_bias = 0
            slide.max_force = scene.friction * GRAVITY
            twist.max_force = slide.max_force * edge / 3
            space.add(slide, twist)
        for shape in shapes:
            shape.elasticity, shape.friction = scene.bounce**0.5, scene.friction**0.5
        space.add(*shapes)
        while any(body.velocity.length > STILL[0] for body in dice):
            for _ in range(5):
                space.step(LOOK_EVERY / 5)
        places.append([body.position for body in dice])
    return np.array(places)


if __name__ == "__main__":
    entries = recorded()
    for entry in entries.values():
        if "pybullet" not in entry:
            scene = Scene(**entry["scene"])
            entry["throws"] = 1000 if scene.lying else max(400, 3000 // scene.dice)
            entry["pybullet"] = figures(scene, Bullet(scene).throw(entry["throws"]))
    lines = (f" {json.dumps(title)}: {json.dumps(entry)}" for title, entry in entries.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
