import unittest

import numpy as np
from scipy import integrate
from scipy.spatial.transform import Rotation

from box_fields import SHAPES, write_box
from program import SHARED, SOURCE, ProgramTest, needs_shared

M, SCALE = 10, 500
VOLUME = ["--weibull-modulus", M, "--weibull-unit-scale", SCALE]
SURFACE = ["--surface-modulus", M, "--surface-unit-scale", SCALE]
TURN = Rotation.from_rotvec([0.3, -0.8, 0.5]).as_matrix()
BARS = ["--data", f"{SOURCE}/input/data/bars-4pb.csv@4pb-3010"]


def bending(x, y, z):
    return {(0, 0): 200 * z / 1.5}


class Component(ProgramTest):
    def box(self, stress, counts=(4, 2, 3), name="part.vtu", low=(0, 0, -1.5), high=(20, 4, 1.5), **options):
        """20 x 4 x 3 mm"""
        return write_box(self.folder / name, low, high, counts, stress, **options)

    def risk(self, path, *options, symmetry=1):
        return self.answer("component", path, "--symmetry", symmetry, *options)

    def assert_hazard(self, result, expected):
        self.assert_close(-np.log1p(-result["failure_probability"]), expected, 1e-3)

    def test_a_beam_has_its_effective_volume_and_area_on_every_shape_however_turned(self):
        volume = 240 / (2 * (M + 1))
        for shape in SHAPES:
            for counts, turn in [((4, 2, 3), np.eye(3)), ((2, 1, 30), TURN), ((1, 1, 400), TURN)]:
                with self.subTest(shape=shape, counts=counts):
                    result = self.risk(self.box(bending, counts, shape=shape, turn=turn), *VOLUME, *SURFACE)
                    self.assert_close(result["effective_volume_mm3"], volume, 1e-3)
                    # The ends carry no stress in their own plane.
                    self.assert_close(result["effective_area_mm2"], 20 * (4 + 3 / (M + 1)), 1e-3)
                    self.assert_hazard(result, (volume + result["effective_area_mm2"]) * (200 / SCALE) ** M)

    def test_a_half_model_is_cut_and_doubled(self):
        half = write_box(self.folder / "half.vtu", (1, 0, -1.5), (21, 2, 1.5), (2, 2, 4), bending)
        result = self.risk(half, *SURFACE, "--cut", "y=0", symmetry=2)
        self.assert_close(result["effective_area_mm2"], 20 * (4 + 3 / 11), 1e-3)

    def test_a_stressed_surface_in_a_plane_through_the_origin_is_not_taken_for_a_cut(self):
        def hogging(x, y, z):
            return {(0, 0): 200 * (1 - z / 1.5)}

        half = write_box(self.folder / "half.vtu", (1, 1, 0), (21, 5, 3), (2, 2, 4), hogging)
        result = self.risk(half, *SURFACE, symmetry=2)
        self.assert_close(result["effective_area_mm2"], 2 * 20 * (4 + 3 / 11), 1e-3)

    def test_criteria_agree_in_tension_and_differ_in_equibiaxial_stress(self):
        def shetty(biaxial):
            def power(angle):
                normal = (np.sin(angle) if biaxial else np.cos(angle)) ** 2
                shear = np.sin(angle) * np.cos(angle)
                return ((normal + np.hypot(normal, 2 * shear / 0.82)) / 2) ** M * np.sin(angle)

            return integrate.quad(power, 0, np.pi / 2)[0]

        uniform = 240 * (200 / SCALE) ** M
        tension = self.box(lambda x, y, z: {(0, 0): 200}, name="one.vtu", turn=TURN)
        both = self.box(lambda x, y, z: {(0, 0): 200, (1, 1): 200}, turn=TURN)
        for criterion, factor in {
            "independent": 2,
            "largest": 1,
            "batdorf": shetty(True) / shetty(False),
        }.items():
            result = self.risk(tension, *VOLUME, "--criterion", criterion, "--pf", 1e-4)
            self.assert_hazard(result, uniform)
            self.assert_close(result["allowable_load_factor"], (1e-4 / uniform) ** (1 / M), 1e-4)
            self.assert_hazard(self.risk(both, *VOLUME, "--criterion", criterion), factor * uniform)

    def test_proof_tests_and_growth_follow_their_closed_forms(self):
        def hazard(needed):
            return 80 * integrate.quad(lambda z: needed(z / 1.5), 0, 1.5, limit=200)[0] / SCALE**M

        def inert(stress, seconds):
            return (stress**20 * seconds / 300 + stress**18) ** (1 / 18)

        beam = self.box(bending, turn=TURN)
        zero = self.box(lambda x, y, z: {}, name="zero.vtu", turn=TURN)
        held = ["--duration", 1e4, "--growth-exponent", 20, "--growth-b", 300, "--load-factor", 0.5]
        cycle = integrate.quad(lambda t: (0.55 + 0.45 * np.sin(2 * np.pi * t)) ** 20, 0, 1)[0]
        for options, needed in [
            (["--proof-factor", 0.9], lambda r: (200 * r) ** M - (180 * r) ** M),
            (held, lambda r: inert(100 * r, 1e4) ** M),
            ([*held, "--cycle-ratio", 0.1], lambda r: inert(100 * r, 1e4 * cycle) ** M),
            ([*held, "--proof-factor", 0.9], lambda r: max(inert(100 * r, 1e4) ** M - (180 * r) ** M, 0)),
        ]:
            for fixed in ([], ["--fixed", zero]):
                self.assert_hazard(self.risk(beam, *VOLUME, *options, *fixed), hazard(needed))
        self.assertEqual(self.risk(beam, *VOLUME, "--proof-factor", 1.1)["failure_probability"], 0)
        self.assertEqual(self.risk(beam, *VOLUME, "--proof-factor", 1.1)["warnings"], [])
        broken = -100 * np.expm1(-240 / (2 * (M + 1)) * (400 / SCALE) ** M)
        self.assertIn(f"breaks {broken:.3g} %", self.risk(beam, *VOLUME, "--proof-factor", 2)["warnings"][0])

    def test_fixed_stresses_stay_while_the_load_is_scaled(self):
        pull = self.box(lambda x, y, z: {(0, 0): 100})
        residual = ["--fixed", self.box(lambda x, y, z: {(0, 0): -50, (1, 1): 60}, name="residual.vtu")]
        result = self.risk(pull, *VOLUME, *residual, "--load-factor", 2.5, "--pf", 1e-3)
        self.assert_hazard(result, 240 * (200**M + 60**M) / SCALE**M)
        allowed = (-np.log1p(-1e-3) / 240 * SCALE**M - 60**M) ** (1 / M)
        self.assert_close(result["allowable_load_factor"], (allowed + 50) / 100, 1e-4)
        self.assertEqual(self.risk(pull, *VOLUME, *residual, "--pf", 1e-9)["allowable_load_factor"], 0)

    def test_a_cycle_that_relieves_fixed_stresses_counts_at_its_low_end(self):
        def hazard(high):
            def power(t):
                return (high * (1 + np.cos(np.pi * t)) / 2) ** 20

            needed = (integrate.quad(power, 0, 1)[0] * 1e4 / 300 + high**18) ** (1 / 18)
            return 240 * (needed / SCALE) ** M

        cycle = ["--duration", 1e4, "--growth-exponent", 20, "--growth-b", 300, "--cycle-ratio", 0]
        cycle += ["--fixed", self.box(lambda x, y, z: {(0, 0): 100}, name="fit.vtu", turn=TURN)]
        relief = self.box(lambda x, y, z: {(0, 0): -100}, turn=TURN)
        self.assert_hazard(self.risk(relief, *VOLUME, *cycle), hazard(100))
        for criterion in "independent", "largest", "batdorf":
            flaws = [*VOLUME, *SURFACE, "--criterion", criterion]
            pulsed = self.risk("fit.vtu", *flaws, *cycle[:-2])["failure_probability"]
            self.assert_close(self.risk(relief, *flaws, *cycle)["failure_probability"], pulsed, 2e-3)
        across = self.box(lambda x, y, z: {(0, 0): -150, (1, 1): 105}, turn=TURN)
        self.assert_hazard(self.risk(across, *VOLUME, *cycle), hazard(100) + hazard(105))

    def test_options_that_contradict_the_model_are_refused(self):
        part = ["component", self.box(bending), *VOLUME]
        cuts = ["--cut", "x=0", "--cut", "y=0"]
        self.refused("at most 1/4 of the part", *part, *cuts, "--symmetry", 2)
        self.refused("at most 1/2 of the part", *part, *cuts[:2], "--symmetry", 1)
        self.refused("no outer face", *part, "--cut", "x=7", "--symmetry", 2)
        self.refused("covers the whole model", *part, "--leave-out", "0,0,0,100", "--symmetry", 1)
        solved = ["component", SOURCE / "input/data/notched-bar.part.ini", *VOLUME, "--symmetry", 8]
        self.refused("--step is for a file of stresses", *solved, "--fixed", "part.vtu", "--step", 2)

    def test_a_table_needs_sizes_that_can_be_summed(self):
        def table(header, *rows):
            lines = [f"{header},S11,S22,S33,S12,S13,S23", *(f"{row},100,0,0,0,0,0" for row in rows)]
            return self.write("rows.csv", "\n".join(lines) + "\n")

        for cause, header, rows in [
            ("element 1 has several rows", "Element Label,Int Pt,EVOL", ["1,1,8", "1,2,8"]),
            ("no column named volume", "u,v,w", ["1,2,3", "2,3,4"]),
            ("no column named volume", "vol_strain", [0.001, 0.002]),
            ("has no surface", "volume,area", ["1,0", "2,0"]),
        ]:
            self.refused(cause, "component", table(header, *rows), "--symmetry", 1, *VOLUME, *SURFACE)
        for header, rows in [
            ("Element Label,Int Pt,IVOL", ["1,1,4", "1,2,4"]),
            ("Element Label,Int Pt,EVOL", ["1,1,4", "2,1,4"]),
            ("u,v,volume", ["1,2,3", "2,3,5"]),
        ]:
            self.assert_close(self.risk(table(header, *rows), *VOLUME)["effective_volume_mm3"], 8, 1e-6)

    def test_a_calibration_gives_the_design_stress_of_the_same_bar(self):
        def four_point(x, y, z):
            return {(0, 0): np.minimum((15 - x) / 10, 1) * 100 * z / 1.5}

        bar = write_box(self.folder / "bar.vtu", (0, 0, -1.5), (15, 2, 1.5), (6, 1, 4), four_point, "tet10")
        designs = self.answer("calibrate", *BARS, "--pf", 1e-6, "--pf", 0.2, "--out", "bars")["predictions"]
        # Another criterion fits another law, which agrees where there are data.
        for criterion, design in zip(("independent", "batdorf"), designs):
            options = ["--calibration", "bars", "--criterion", criterion, "--pf", design["pf"]]
            result = self.risk(bar, *options, "--cut", "x=0", "--cut", "y=0", symmetry=4)
            self.assert_close(100 * result["allowable_load_factor"], design["design_mpa"], 0.003)
            self.assertGreater(result["failure_probability"], result["median_failure_probability"])
        table = self.write("rows.csv", "volume,sxx,syy,szz,sxy,syz,sxz\n10,200,0,0,0,0,0\n")
        self.refused("--flaws volume", "component", table, "--symmetry", 1, "--calibration", "bars")

    def test_coarse_meshes_and_singular_points_get_no_number(self):
        def spike(x, y, z):
            return {(0, 0): 20 + 300 * (np.hypot(np.hypot(x - 10, y - 2), z - 1.5) < 1e-6)}

        command = ["component", self.box(spike, (20, 4, 4)), "--symmetry", 1, *VOLUME]
        self.refused("singular point", *command)
        self.assert_close(self.answer(*command, "--leave-out", "10,2,1.5,2.5")["peak_stress_mpa"], 20, 1e-9)
        command[1] = self.box(bending, (2, 2, 4), on_cells=True)
        self.refused("too coarse", *command)
        self.refused("--symmetry", *command[:2], *VOLUME)

    def test_a_weak_singular_edge_gets_no_number_at_any_refinement(self):
        def edge(size):
            return lambda x, y, z: {(0, 0): 100 * (np.hypot(x, z - 1.5) + size / 2) ** -0.25}

        for count in (3, 12, 48):
            part = self.box(
                edge(1.5 / count), (count, 1, count), low=(0, 0, 0), high=(1.5, 1, 1.5), shape="tet10"
            )
            self.refused("singular point", "component", part, "--symmetry", 1, *SURFACE)

    def test_expanded_shells_are_known_without_their_list(self):
        stored = next((SOURCE / "tests").rglob("shell.frd"))
        alone = self.write("alone.frd", stored.read_text())
        self.refused("shell or beam", "component", alone, "--symmetry", 1, *VOLUME)

    def test_cell_values_are_charged_for_missing_the_surface(self):
        # The outer cells' centres have 95 % of the surface's stress.
        part = self.box(bending, (2, 2, 20), on_cells=True)
        self.risk(part, *VOLUME)
        self.refused("too coarse", "component", part, "--symmetry", 1, *SURFACE)

    @needs_shared
    def test_the_cares_disks(self):
        alumina = [SHARED / "fields/alumina_disk_quarter_p1.724MPa.csv.gz", "--weibull-modulus", 28.53]
        for pressure, expected in {1.724: 0.8753, 1.517: 0.05271, 1.379: 0.003557}.items():
            result = self.risk(
                *alumina, "--weibull-unit-scale", 350.864, "--load-factor", pressure / 1.724, symmetry=4
            )
            self.assert_close(result["failure_probability"], expected, 1e-3)
        spinning = [SHARED / "fields/si3n4_spinning_disk.csv", "--step", 90000, "--weibull-modulus", 7.65]
        self.assert_close(
            self.risk(*spinning, "--weibull-unit-scale", 1122.83)["failure_probability"], 0.11113, 1e-3
        )

    def test_fit_recovers_the_growth_law_of_synthetic_specimens(self):
        inert = 400 * (-np.log1p(-(np.arange(40) + 0.5) / 40)) ** (1 / 12)
        rows = [
            (rate, (300 * 21 * rate * each**18) ** (1 / 21)) for rate in (0.01, 0.1, 3) for each in inert
        ]
        table = "Stress rate (MPa/min),Strength (MPa)\n" + "".join(f"{60 * a},{b}\n" for a, b in rows)
        mean = np.exp(np.log(inert).mean())
        growth = self.answer("fit", self.write("rates.csv", table), "--inert-strength", mean)["slow_growth"]
        self.assert_close(growth["exponent"], 20, 1e-6)
        self.assert_close(growth["b_mpa2_s"], 300, 1e-4)


if __name__ == "__main__":
    unittest.main()
