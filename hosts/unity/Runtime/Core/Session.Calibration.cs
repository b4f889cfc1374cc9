using static Ringer.Native;

namespace Ringer {
    public sealed unsafe partial class Session {
        /// <summary>Any of RINGER_LEARN_*. The other two methods here need RINGER_LEARN_CALIBRATION.</summary>
        public void SetLearning(uint what) {
            using (var call = Enter()) call.Check(ringer_session_set_learning(call.Pointer, what));
        }

        /// <summary>How a class of player really runs, jumps and steps, beside what the rules say.</summary>
        public void GetMeasurements(Batch<RingerMeasurement> measurements, uint classNumber = 0) {
            uint status, count;
            using (var call = Enter()) {
                do fixed (RingerMeasurement* first = measurements.Items)
                    status = ringer_session_get_measurements(call.Pointer, classNumber, first, measurements.Capacity,
                                                             (uint)sizeof(RingerMeasurement), &count);
                while (measurements.NeedsRetry(status, count));
                call.Check(status);
            }
        }

        /// <summary>The movement rules that would fit, for the Rules of another session.</summary>
        public RingerMovementRules GetCalibratedMovement(uint classNumber = 0) {
            RingerMovementRules it;
            using (var call = Enter())
                call.Check(ringer_session_get_calibrated_movement(call.Pointer, classNumber, &it, (uint)sizeof(RingerMovementRules)));
            return it;
        }
    }
}
