// The three rows of eight joints at a time: measuring them, and impulses along them.
#if defined(PHYSBENCH_TUNED_JOINT_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef PHYSBENCH_TUNED_JOINT_ROWS
#undef PHYSBENCH_TUNED_JOINT_ROWS
#else
#define PHYSBENCH_TUNED_JOINT_ROWS
#endif

#include "joint_batches.hpp"
#include "wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {

/// A body's x, y and angle; or a value for each of a joint's rows.
struct Triple {
  Wide x, y, z;
};

HWY_INLINE Triple operator+(const Triple& a, const Triple& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triple operator-(const Triple& a, const Triple& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Triple operator*(Wide k, const Triple& a) { return {k * a.x, k * a.y, k * a.z}; }
HWY_INLINE Wide dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Triple select(Mask mask, const Triple& a, const Triple& b) {
  return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z};
}

/// Velocities or impulses of both bodies.
struct Both {
  Triple a, b;
};

HWY_INLINE Both operator+(const Both& one, const Both& other) {
  return {one.a + other.a, one.b + other.b};
}
HWY_INLINE Both operator*(Wide k, const Both& both) { return {k * both.a, k * both.b}; }

/// A symmetric 3 × 3 matrix.
struct Symmetric {
  Wide xx, xy, xz, yy, yz, zz;

  HWY_INLINE Triple operator*(const Triple& a) const {
    return {xx * a.x + xy * a.y + xz * a.z, xy * a.x + yy * a.y + yz * a.z,
            xz * a.x + yz * a.y + zz * a.z};
  }
  /// Takes away k·a·aᵀ.
  HWY_INLINE void reduce(Wide k, const Triple& a) {
    const Triple scaled = k * a;
    xx -= scaled.x * a.x;
    xy -= scaled.x * a.y;
    xz -= scaled.x * a.z;
    yy -= scaled.y * a.y;
    yz -= scaled.y * a.z;
    zz -= scaled.z * a.z;
  }
};

/// L·D·Lᵀ of the locked rows. Any other row, or one that cannot act, has 1/D = 0.
struct Factors {
  Triple inverse_diagonal;
  Wide yx, zx, zy;

  HWY_INLINE Triple solve(const Triple& right) const {
    const Wide y = right.y - yx * right.x;
    const Wide third = inverse_diagonal.z * (right.z - zx * right.x - zy * y);
    const Wide second = inverse_diagonal.y * y - zy * third;
    return {inverse_diagonal.x * right.x - yx * second - zx * third, second, third};
  }
};

/// Sine and cosine by Taylor series of a quarter of the angle, doubled twice.
HWY_INLINE WideVec rotation_by(Wide angle) {
  // Adding and taking away 1.5 × 2²³ rounds to a whole number.
  const Wide turns = (angle * 0.15915494F + 12582912.0F) - 12582912.0F;
  const Wide x = 0.25F * (angle - turns * 6.2831853F);
  const Wide z = x * x;
  WideVec q{1 + z * (-1.F / 2 + z * (1.F / 24 + z * (-1.F / 720 + z * (1.F / 40320)))),
            x * (1 + z * (-1.F / 6 + z * (1.F / 120 + z * (-1.F / 5040))))};
  for (int doubling = 0; doubling < 2; ++doubling) q = {1 - 2 * q.y * q.y, 2 * q.x * q.y};
  return q;
}

/// A slice of a batch.
struct Joints {
  JointBatch& batch;
  Slice s;

  HWY_INLINE Triple get(const Lanes* lanes) const {
    return {s(lanes[0]), s(lanes[1]), s(lanes[2])};
  }
  HWY_INLINE void put(const Triple& value, Lanes* lanes) const {
    s(lanes[0]) = value.x;
    s(lanes[1]) = value.y;
    s(lanes[2]) = value.z;
  }
  HWY_INLINE Both gather(const Motion* motions) const {
    const Fields a = s.gather(motions, batch.bodies[0]);
    const Fields b = s.gather(motions, batch.bodies[1]);
    return {{a.x, a.y, a.z}, {b.x, b.y, b.z}};
  }
  HWY_INLINE void scatter(const Both& both, Motion* motions) const {
    s.scatter({both.a.x, both.a.y, both.a.z, Wide{}}, motions, batch.bodies[0], batch.movable[0]);
    s.scatter({both.b.x, both.b.y, both.b.z, Wide{}}, motions, batch.bodies[1], batch.movable[1]);
  }
  HWY_INLINE WideVec axis() const { return {s(batch.axis_x), s(batch.axis_y)}; }
  HWY_INLINE WideVec arm(int side) const { return {s(batch.arm_x[side]), s(batch.arm_y[side])}; }

  /// Sets the rows and coordinates for bodies that have moved this far in the step.
  HWY_INLINE void measure(const Both& shifts) const {
    const WideVec turn_a = rotation_by(shifts.a.z);
    const WideVec arm_a = rotate(turn_a, arm(0));
    const WideVec arm_b = rotate(rotation_by(shifts.b.z), arm(1));
    const WideVec span = WideVec{s(batch.offset_x), s(batch.offset_y)} + (arm_b - arm_a) +
                         WideVec{shifts.b.x - shifts.a.x, shifts.b.y - shifts.a.y};
    const Mask on_axis = s(batch.on_axis) > 0;
    const Mask on_span = s(batch.on_span) > 0;
    WideVec way = select(on_axis, rotate(turn_a, {s(batch.start_axis_x), s(batch.start_axis_y)}),
                         WideVec{splat(1), Wide{}});
    if (bits(on_span) != 0) way = select(on_span, direction(span, length(span)), way);
    // What slides pushes on a where it is now.
    const WideVec reach = select(on_axis, arm_a + span, arm_a);
    s(batch.axis_x) = way.x;
    s(batch.axis_y) = way.y;
    s(batch.levers[0][0]) = cross(reach, way);
    s(batch.levers[0][1]) = dot(reach, way);
    s(batch.levers[1][0]) = cross(arm_b, way);
    s(batch.levers[1][1]) = dot(arm_b, way);
    put({dot(way, span), cross(way, span), s(batch.start_angle) + (shifts.b.z - shifts.a.z)},
        batch.coordinates);
  }

  /// How far each row is from where a lock wants it.
  HWY_INLINE Triple errors() const {
    return get(batch.coordinates) - Triple{s(batch.drives[0].rest), Wide{}, Wide{}};
  }

  /// Along each row.
  HWY_INLINE Triple speeds(const Both& velocities) const {
    const Triple relative = velocities.b - velocities.a;
    const WideVec along = unrotate(axis(), {relative.x, relative.y});
    const Wide a = velocities.a.z, b = velocities.b.z;
    return {along.x + (s(batch.levers[1][0]) * b - s(batch.levers[0][0]) * a),
            along.y + (s(batch.levers[1][1]) * b - s(batch.levers[0][1]) * a), relative.z};
  }

  /// What impulses along the rows add up to on each body.
  HWY_INLINE Both load(const Triple& impulses) const {
    const WideVec push = rotate(axis(), {impulses.x, impulses.y});
    const auto& levers = batch.levers;
    return {
        {-push.x, -push.y,
         -(s(levers[0][0]) * impulses.x + s(levers[0][1]) * impulses.y + impulses.z)},
        {push.x, push.y, s(levers[1][0]) * impulses.x + s(levers[1][1]) * impulses.y + impulses.z}};
  }

  /// The velocities that a load gives to the two bodies by themselves.
  HWY_INLINE Both effect(const Both& on) const {
    const Wide a = s(batch.inverse_mass[0]), b = s(batch.inverse_mass[1]);
    return {{a * on.a.x, a * on.a.y, s(batch.inverse_inertia[0]) * on.a.z},
            {b * on.b.x, b * on.b.y, s(batch.inverse_inertia[1]) * on.b.z}};
  }

  HWY_INLINE Both applied() const {
    const Wide x = s(batch.applied[0]), y = s(batch.applied[1]);
    return {{-x, -y, s(batch.applied[2])}, {x, y, s(batch.applied[3])}};
  }
  HWY_INLINE void set_applied(const Both& on) const {
    put({on.b.x, on.b.y, on.a.z}, batch.applied);
    s(batch.applied[3]) = on.b.z;
  }

  /// The load of all the impulses of the last substep, along the present rows.
  HWY_INLINE Both warm_load() const {
    Wide sums[2] = {Wide{}, Wide{}};
    for (int i = 0; i < 2; ++i) {
      if (!batch.driven[i]) continue;
      const Lanes* impulses = batch.drives[i].impulses;
      sums[i] = s(impulses[0]) + s(impulses[1]) + (s(impulses[2]) - s(impulses[3]));
    }
    return load(get(batch.locks) + Triple{sums[0], Wide{}, sums[1]});
  }

  /// The speed along each row that a unit impulse along each gives to the two bodies by themselves.
  HWY_INLINE Symmetric own_response() const {
    const Wide both = s(batch.inverse_mass[0]) + s(batch.inverse_mass[1]);
    const Wide turn_a = s(batch.inverse_inertia[0]), turn_b = s(batch.inverse_inertia[1]);
    const WideVec a{s(batch.levers[0][0]), s(batch.levers[0][1])};
    const WideVec b{s(batch.levers[1][0]), s(batch.levers[1][1])};
    const WideVec by_a = turn_a * a, by_b = turn_b * b;
    return {both + (by_a.x * a.x + by_b.x * b.x),
            by_a.x * a.y + by_b.x * b.y,
            by_a.x + by_b.x,
            both + (by_a.y * a.y + by_b.y * b.y),
            by_a.y + by_b.y,
            turn_a + turn_b};
  }

  HWY_INLINE Factors factor(const Symmetric& k) const {
    // A pivot that rounding has eaten is raised to what a float still resolves.
    constexpr float kResolved = 1e-6F;
    const Triple locked = get(batch.locked);
    Factors f;
    f.inverse_diagonal.x = locked.x * inverse_or_zero(k.xx);
    f.yx = k.xy * f.inverse_diagonal.x;
    f.zx = k.xz * f.inverse_diagonal.x;
    f.inverse_diagonal.y = locked.y * inverse_or_zero(max(k.yy - f.yx * k.xy, kResolved * k.yy));
    const Wide coupling = k.yz - f.zx * k.xy;
    f.zy = coupling * f.inverse_diagonal.y;
    f.inverse_diagonal.z =
        locked.z * inverse_or_zero(max(k.zz - f.zx * k.xz - f.zy * coupling, kResolved * k.zz));
    return f;
  }
};

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
