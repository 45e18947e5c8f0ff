// Formulas, parameters, variants and generators.
#include <numbers>

#include "helpers.hpp"
#include "scenarios/formula/expression.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

Table rule_with(const std::string& keys) {
  return parse_scene(
             "[parameters]\nn = 7\nmax = 'n * 2'\nmode = 'semi-implicit'\non = true\n[[rule]]\n" +
             keys)
      .rules.at(0);
}

double value_of(const std::string& formula) {
  return rule_with("x = \"" + formula + "\"").number("x");
}

TEST(Formula, FollowsTheUsualRules) {
  const std::pair<const char*, double> cases[] = {{"1 + 2 * 3", 7},
                                                  {"-2^2", -4},
                                                  {"2^3^2", 512},
                                                  {"2^-1", 0.5},
                                                  {"8 / 2 / 2", 2},
                                                  {"1 - -1", 2},
                                                  {"-1 % 3", 2},
                                                  {"2 * n % 4", 2},
                                                  {"1e-3 * 2", 0.002},
                                                  {"max(max, 1, n)", 14},
                                                  {"min (n, 3)", 3},
                                                  {"clamp(9, 0, n)", 7},
                                                  {"n >= 7 && !(n != 7)", 1},
                                                  {"0 || 1 && 0", 0},
                                                  {"on ? 1 : 0 ? 2 : 3", 1},
                                                  {"mode == 'semi-implicit'", 1},
                                                  {"mode != 'a b'", 1},
                                                  {"hypot(3, 4) + True", 6},
                                                  {"4 * atan(1)", std::numbers::pi},
                                                  {"steps * dt", 10},
                                                  {"1 < 2 == 1", 1}};
  for (const auto& [formula, value] : cases) EXPECT_DOUBLE_EQ(value_of(formula), value) << formula;
}

TEST(Formula, MistakesAreNamed) {
  const std::pair<const char*, const char*> cases[] = {{"n = 3", "cannot assign"},
                                                       {"1,5", "decimal point"},
                                                       {"1 / 0", "not a finite"},
                                                       {"sqrt(-1)", "not a finite"},
                                                       {"mdoe", "did you mean 'mode'"},
                                                       {"sine(1)", "did you mean 'sin'"},
                                                       {"(1", "not closed"},
                                                       {"2 n", "operator is missing"},
                                                       {"mode + 1", "text can only"},
                                                       {"mode", "not the text"},
                                                       {"mode == 1", "compared to a number"},
                                                       {"", "empty"},
                                                       {"1 ? 2", "needs one :"},
                                                       {"sin(1, 2)", "number of arguments"},
                                                       {"1 $", "cannot read"}};
  for (const auto& entry : cases) {
    EXPECT_THAT(refusal([&] { value_of(entry.first); }),
                AllOf(StartsWith("scene.toml:7: x: "), HasSubstr(entry.second)));
  }
}

TEST(Formula, AnOperatorWithoutItsOperandsIsRefused) {
  for (const char* formula :
       {"2 ^ * n", "1 ! + (2)", "min(1, / 2)", "* 2", "(+)", "1 ? : 2", "1)"}) {
    EXPECT_THAT(refusal([&] { value_of(formula); }), HasSubstr("is out of place")) << formula;
  }
}

// A random formula, and its value as C++ computes it.
std::pair<std::string, double> random_formula(Random& random, int depth) {
  if (depth == 0) {
    const int digit = random.below(4);
    return {std::to_string(digit), digit};
  }
  const auto [a, x] = random_formula(random, random.below(depth));
  const auto [b, y] = random_formula(random, depth - 1);
  const auto [c, z] = random_formula(random, random.below(depth));
  const std::pair<std::string, double> forms[] = {
      {"(" + a + " - " + b + " * -" + c + ")", x - y * -z},
      {"(!" + a + " ? -" + b + " : +" + c + ")", x == 0 ? -y : z},
      {"(" + a + " ? " + b + " ? 5 : 6 : " + c + " ? 7 : 8)", x ? (y ? 5 : 6) : (z ? 7 : 8)},
      {"min(-" + a + ", " + b + " ? 1 : " + c + ", -1)", std::min({-x, y ? 1 : z, -1.0})},
      {"(" + a + " < -" + b + " || !" + c + " && " + a + ")", x < -y || (!z && x)},
      {"abs(-" + a + " + " + b + " == " + c + ")", -x + y == z}};
  return forms[random.below(6)];
}

TEST(Formula, NestedFormulasAgreeWithCpp) {
  Random random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto [formula, value] = random_formula(random, 3);
    ASSERT_EQ(evaluate(formula, {}, 0), Value(value)) << formula;
  }
}

TEST(Table, FillsInTextsAndCompilesFormulas) {
  const Table table = rule_with(R"(name = "{mode}_{n + 1}_{{x}}_{on ? 'a' : 'b'}_{on}"
force = ["n * t", 2]
when = "on")");
  EXPECT_EQ(table.text("name"), "semi-implicit_8_{x}_a_true");
  EXPECT_THAT(table.keys(), ElementsAre("name", "force"));
  const std::vector<Formula> force = table.formulas("force", {"t"});
  const double time[] = {3};
  EXPECT_EQ(force.at(0)(time), 21);
  EXPECT_EQ(force.at(1)(time), 2);
  EXPECT_THAT(refusal([&] { table.formulas("force", {"u"}); }), HasSubstr("unknown name 't'"));
}

TEST(Formula, RandomNumbersAreUniformAndDependOnSeedStartAndPlace) {
  const SceneFile file = SceneFile::parse(R"toml([ensemble]
jitter = 0
[[body]]
count = 2000
let = { r = "random(1, 2)", twice = "2 * r" }
position = ["random()", "random()"]
velocity = ["r", "twice"]
circle = 1)toml",
                                          "s.toml");
  const World world = file.instantiate({}).world;
  double mean = 0;
  double covariance = 0;
  for (const Body& body : world.bodies) {
    mean += body.position.x / 2000;
    covariance += (body.position.x - 0.5) * (body.position.y - 0.5) / 2000;
    ASSERT_EQ(body.velocity.y, 2 * body.velocity.x);
  }
  EXPECT_NEAR(mean, 0.5, 0.03);
  EXPECT_NEAR(covariance, 0, 0.01);
  EXPECT_NE(world.bodies[0].velocity, world.bodies[1].velocity);
  EXPECT_TRUE(file.instantiate({}).world == world);
  EXPECT_FALSE(file.instantiate({}, 1).world == world);
  EXPECT_FALSE(file.instantiate({}, 0, 1).world == world);
}

std::vector<std::string> variants_of(const Values& overrides) {
  const SceneFile file = SceneFile::parse(R"([parameters]
drag = 0
quiet = 5
[sweep]
z = [2, 1]
a = ["z / 4", 3]
[[variant]]
tuning = "floaty"
drag = 0.5
[[variant]]
tuning = "weighty")",
                                          "s.toml");
  std::vector<std::string> rows;
  for (const Values& variant : file.variants(overrides)) rows.push_back(to_text(variant));
  return rows;
}

TEST(Variants, FollowTheFileAndCanBePinned) {
  const std::vector<std::string> all = variants_of({{"absent", 1.0}});
  ASSERT_EQ(all.size(), 8U);
  EXPECT_EQ(all[0], "a=0.5, drag=0.5, tuning=floaty, z=2");
  EXPECT_EQ(all[1], "a=3, drag=0.5, tuning=floaty, z=2");
  EXPECT_EQ(all[6], "a=0.25, drag=0, tuning=weighty, z=1");
  EXPECT_THAT(variants_of({{"tuning", "weighty"}, {"z", 8.0}, {"quiet", "1/4"}}),
              ElementsAre("a=2, drag=0, quiet=0.25, tuning=weighty, z=8",
                          "a=3, drag=0, quiet=0.25, tuning=weighty, z=8"));
  EXPECT_THAT(refusal([] {
                variants_of({{"z", "many"}});
              }),
              HasSubstr("--param z: expected a number, not 'many'"));
}

TEST(Generators, NameTagAndFilterTheirBodies) {
  const Scene scene = parse_scene(R"([[body]]
name = "brick"
rows = 3
columns = 3
when = "col < 3 - row"
position = ["col", "row"]
box = [1, 1]
[[body]]
name = "knot_{row}_{col}"
count = 3
columns = 2
circle = 1
[[body]]
circle = 1
[[body]]
name = "body_9"
circle = 1)");
  std::vector<std::string> names;
  for (const BodyLabel& label : scene.labels) names.push_back(label.name);
  EXPECT_THAT(names, ElementsAre("brick_0", "brick_1", "brick_2", "brick_3", "brick_4", "brick_6",
                                 "knot_0_0", "knot_0_1", "knot_1_0", "body_9_", "body_9"));
  EXPECT_EQ(scene.world.bodies[4].position, (Vec2{1, 1}));
  EXPECT_TRUE(scene.labels[0].matches("brick") && scene.labels[8].matches("knot"));
  EXPECT_FALSE(scene.labels[0].matches("knot"));
}

}  // namespace
}  // namespace physbench
